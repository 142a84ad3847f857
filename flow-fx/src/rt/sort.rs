//! Stable sorts, with blanks last in either direction.

use std::collections::HashMap;

use super::collation;
use super::group::Key;
use super::rows::{cell, column, rows_of};
use super::table::derive;
use super::{coerce::coerce_like, has_column, to};
use crate::number::Small;
use crate::{Error, Result, Table, Value};

pub fn sort(
    table: &Value,
    formula: impl Fn(&Value) -> Result<Value>,
    order: Option<&str>,
) -> Result<Value> {
    let is_descending = order.map_or(Ok(false), is_descending)?;
    derive(table, |rows| {
        // As a table, so that the keys are held to the same limits.
        let keys = Table::try_collect(rows.iter().map(formula))?;
        arranged(rows, &places_in_order(keys.rows().iter(), is_descending)?)
    })
}

/// `columns` has a name and then a member of `SortOrder` for each column.
pub fn sort_by_columns(table: &Value, columns: &[&str]) -> Result<Value> {
    derive(table, |rows| {
        let mut places: Vec<_> = (0..rows.len()).collect();
        // Since each pass is stable, the first column decides if it goes last.
        for &[name, order] in columns.as_chunks().0.iter().rev() {
            check_column(rows, name)?;
            let keys = places.iter().map(|&place| column(&rows[place], name));
            let keys = keys.collect::<Result<Vec<_>>>()?;
            let moves = places_in_order(keys.into_iter(), is_descending(order)?)?;
            places = moves.into_iter().map(|from| places[from]).collect();
        }
        arranged(rows, &places)
    })
}

/// Sorts by where each row's value stands in a list. Rows whose value is not listed go last.
pub fn sort_by_list(table: &Value, name: &str, list: &Value) -> Result<Value> {
    // Data of unknown type may turn out to be a `SortOrder`.
    if let Some(order) = list.as_str() {
        return sort_by_columns(table, &[name, order]);
    }
    derive(table, |rows| {
        check_column(rows, name)?;
        let keys = rows.iter().map(|row| column(row, name)).collect::<Result<Vec<_>>>()?;
        let model = keys.iter().find(|key| !key.is_blank());
        let mut ranks = HashMap::new();
        for (rank, row) in rows_of(list)?.unwrap_or_default().iter().enumerate() {
            let listed = cell(row)?;
            let converted = model.and_then(|model| coerce_like(listed, model).ok());
            let key = Key::of(converted.as_ref().unwrap_or(listed))?;
            if key != Key::Blank && ranks.insert(key, rank).is_some() {
                return Err(Error::invalid("a value is in the sort order twice"));
            }
        }
        let ranked = keys.iter().enumerate().map(|(place, key)| {
            Ok((ranks.get(&Key::of(key)?).copied().unwrap_or(usize::MAX), place))
        });
        arranged(rows, &by_key(ranked.collect::<Result<_>>()?, false))
    })
}

fn is_descending(order: &str) -> Result<bool> {
    match order {
        "ascending" => Ok(false),
        "descending" => Ok(true),
        _ => Err(Error::unreadable(order, "a `SortOrder`")),
    }
}

fn check_column(rows: &[Value], name: &str) -> Result<()> {
    if rows.iter().any(|row| has_column(row, name)) || rows.iter().all(Value::is_blank) {
        return Ok(());
    }
    Err(Error::unreadable(name, "the name of a column"))
}

fn arranged(rows: &[Value], places: &[usize]) -> Result<Table> {
    Table::of_clones(places.iter().map(|&place| &rows[place]))
}

/// The places of the keys, in their sorted order.
fn places_in_order<'a>(
    keys: impl Iterator<Item = &'a Value> + Clone,
    is_descending: bool,
) -> Result<Vec<usize>> {
    let filled = keys.clone().zip(0..).filter(|(key, _)| !key.is_blank());
    let mut places = match filled.clone().next() {
        None => Vec::new(),
        Some((Value::Text(_), _)) => by_text(filled, is_descending)?,
        Some((first, _)) => match integer_keys(filled.clone(), first) {
            Some(keyed) => by_key(keyed, is_descending),
            None => by_number(filled, is_descending)?,
        },
    };
    places.extend(keys.zip(0..).filter(|(key, _)| key.is_blank()).map(|(_, place)| place));
    Ok(places)
}

fn by_key<K: Ord>(mut keyed: Vec<(K, usize)>, is_descending: bool) -> Vec<usize> {
    if is_descending {
        keyed.sort_by(|left, right| right.0.cmp(&left.0));
    } else {
        keyed.sort_by(|left, right| left.0.cmp(&right.0));
    }
    keyed.into_iter().map(|(_, place)| place).collect()
}

/// Integers in the same order as the keys, where all are of one kind and fit.
fn integer_keys<'a>(
    keys: impl Iterator<Item = (&'a Value, usize)> + Clone,
    first: &Value,
) -> Option<Vec<(i64, usize)>> {
    let scales = keys.clone().map(|(key, _)| match key {
        Value::Decimal(number) => number.scale(),
        _ => 0,
    });
    let scale = scales.max()?;
    let integer = |key: &Value| match (first, key) {
        (Value::Boolean(_), Value::Boolean(truth)) => Some(i64::from(*truth)),
        (Value::Decimal(_), Value::Decimal(number)) => Small::of(*number)?.units_at(scale.into()),
        _ => first.moment().and(key.moment()).map(|moment| moment.ticks()),
    };
    let mut keyed = Vec::with_capacity(keys.size_hint().1.unwrap_or_default());
    for (key, place) in keys {
        keyed.push((integer(key)?, place));
    }
    Some(keyed)
}

/// For decimals too long for an integer key, and for floats.
fn by_number<'a>(
    keys: impl Iterator<Item = (&'a Value, usize)> + Clone,
    is_descending: bool,
) -> Result<Vec<usize>> {
    if let Some(keyed) =
        keys.clone().map(|(key, place)| Some((super::Scalar::exact(key)?, place))).collect()
    {
        return Ok(by_key::<crate::Decimal>(keyed, is_descending));
    }
    let keyed = keys.map(|(key, place)| {
        let is_number = matches!(key, Value::Decimal(_) | Value::Float(_));
        let number = if is_number { to::<f64>(key)? } else { None };
        let number = number.ok_or_else(|| Error::expected("a key like the first", key))?;
        // The bits of a float order as it does, once those of a negative one are turned over.
        let bits = (number + 0.0).to_bits() as i64;
        Ok((if bits < 0 { bits ^ i64::MAX } else { bits }, place))
    });
    Ok(by_key(keyed.collect::<Result<_>>()?, is_descending))
}

fn by_text<'a>(
    keys: impl Iterator<Item = (&'a Value, usize)>,
    is_descending: bool,
) -> Result<Vec<usize>> {
    let mut weights = Vec::new();
    let mut spans = Vec::new();
    for (key, place) in keys {
        let text = key.as_str().ok_or_else(|| Error::expected("a key like the first", key))?;
        let start = weights.len();
        collation::push_sort_key(&mut weights, text);
        spans.push((start..weights.len(), place));
    }
    // Most comparisons end in the first bytes, which lie beside the place and need no look-up.
    let keyed = spans.into_iter().map(|(span, place)| {
        let key = &weights[span];
        let head = std::array::from_fn(|at| key.get(at).copied().unwrap_or(0));
        ((u128::from_be_bytes(head), key), place)
    });
    Ok(by_key(keyed.collect(), is_descending))
}
