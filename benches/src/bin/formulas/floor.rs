//! The same work as each file in `workflows/formulas`, written by hand over a plain struct.

use flow_runtime::fx::Decimal;

pub struct Row {
    pub id: u64,
    pub name: String,
    pub price: Decimal,
}

pub fn filter(rows: &[Row]) -> Decimal {
    let dear: Vec<_> = rows.iter().filter(|row| row.price > Decimal::from(50)).collect();
    std::hint::black_box(dear).len().into()
}

pub fn sort(rows: &[Row]) -> Decimal {
    let mut sorted: Vec<_> = rows.iter().collect();
    sorted.sort_by_key(|row| row.price);
    sorted.last().map(|row| row.price).unwrap_or_default()
}

pub fn look_up(rows: &[Row]) -> Decimal {
    rows.iter().find(|row| row.name == "item 000000").map(|row| row.id).unwrap_or_default().into()
}

pub fn concat(rows: &[Row]) -> Decimal {
    rows.iter().map(|row| row.name.as_str()).collect::<Vec<_>>().join(", ").chars().count().into()
}

pub fn text(rows: &[Row]) -> Decimal {
    let code = |row: &Row| {
        format!("{}-{}", row.name.chars().take(6).collect::<String>().to_uppercase(), row.id)
    };
    let codes: Vec<_> = rows.iter().map(code).collect();
    codes.last().map_or(0, String::len).into()
}
