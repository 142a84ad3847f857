//! The same work as each file in `workflows/formulas`, written by hand over a plain struct.

use std::collections::{HashMap, HashSet};
use std::hint::black_box;

use flow_runtime::fx::Decimal;

use crate::data::{Nested, Row};

pub fn filter<S>(rows: &[Row<S>]) -> Decimal {
    let dear: Vec<_> = rows.iter().filter(|row| row.price > Decimal::from(50)).collect();
    black_box(dear).len().into()
}

pub fn sort<S>(rows: &[Row<S>]) -> Decimal {
    let mut sorted: Vec<_> = rows.iter().collect();
    sorted.sort_by_key(|row| row.price);
    sorted.last().map(|row| row.price).unwrap_or_default()
}

pub fn look_up<S>(rows: &[Row<S>]) -> Decimal {
    rows.iter().find(|row| row.name == "item 000000").map(|row| row.id).unwrap_or_default().into()
}

pub fn concat<S>(rows: &[Row<S>]) -> Decimal {
    rows.iter().map(|row| row.name.as_str()).collect::<Vec<_>>().join(", ").chars().count().into()
}

pub fn text<S>(rows: &[Row<S>]) -> Decimal {
    let code = |row: &Row<S>| {
        format!("{}-{}", row.name.chars().take(6).collect::<String>().to_uppercase(), row.id)
    };
    let codes: Vec<_> = rows.iter().map(code).collect();
    codes.last().map_or(0, String::len).into()
}

fn total<S>(row: &Row<S>) -> Decimal {
    row.price * Decimal::from(row.quantity)
}

pub fn sum<S>(rows: &[Row<S>]) -> Decimal {
    rows.iter().map(total).sum()
}

pub fn count_if<S>(rows: &[Row<S>]) -> Decimal {
    let is_item = |name: &str| name.get(..4).is_some_and(|it| it.eq_ignore_ascii_case("Item"));
    rows.iter().filter(|row| row.price > Decimal::from(50) && is_item(&row.name)).count().into()
}

pub fn add_columns<S>(rows: &[Row<S>]) -> Decimal {
    let totalled: Vec<_> = rows.iter().map(|row| (row, total(row))).collect();
    black_box(totalled).last().map(|&(_, total)| total).unwrap_or_default()
}

pub fn records<S>(rows: &[Row<S>]) -> Decimal {
    let totals: Vec<_> = rows.iter().map(|row| (row.id, total(row))).collect();
    black_box(totals).last().map(|&(_, total)| total).unwrap_or_default()
}

pub fn above_average<S>(rows: &[Row<S>]) -> Decimal {
    let average = rows.iter().map(|row| row.price).sum::<Decimal>() / Decimal::from(rows.len());
    rows.iter().filter(|row| row.price > average).count().into()
}

pub fn distinct<S>(rows: &[Row<S>]) -> Decimal {
    let mut seen = HashSet::new();
    let prices: Vec<_> = rows.iter().map(|row| row.price).filter(|&it| seen.insert(it)).collect();
    black_box(prices).len().into()
}

pub fn summarize<S>(rows: &[Row<S>]) -> Decimal {
    let (mut places, mut totals) = (HashMap::new(), Vec::new());
    for row in rows {
        let place = *places.entry(row.quantity).or_insert_with(|| {
            totals.push(Decimal::ZERO);
            totals.len() - 1
        });
        totals[place] += row.price;
    }
    totals.last().copied().unwrap_or_default()
}

pub fn nested(rows: &[Row<Nested>]) -> Decimal {
    let mut sum = Decimal::ZERO;
    for row in rows {
        for line in &row.rest.0 {
            sum += line.price * Decimal::from(line.count);
        }
    }
    sum
}
