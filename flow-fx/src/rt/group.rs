//! Functions that gather equal values.

use std::collections::{HashMap, HashSet};

use super::record;
use super::rows::{column, value_row};
use super::table::derive;
use crate::{DateTime, Decimal, Error, Guid, Result, Table, Text, Value};

/// A scalar that can be hashed.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Key {
    Blank,
    Boolean(bool),
    Decimal(Decimal),
    FloatBits(u64),
    Text(Text),
    Moment(DateTime),
    Guid(Guid),
}

impl Key {
    pub(super) fn of(value: &Value) -> Result<Self> {
        Ok(match value {
            Value::Blank => Self::Blank,
            Value::Boolean(truth) => Self::Boolean(*truth),
            Value::Decimal(number) => Self::Decimal(*number),
            // Data of unknown type may hold the same whole number in both kinds.
            Value::Float(number) if number.fract() == 0.0 && number.abs() < 1e15 => {
                Self::Decimal((*number as i64).into())
            }
            Value::Float(number) => Self::FloatBits(number.to_bits()),
            Value::Text(text) => Self::Text(text.clone()),
            Value::Guid(guid) => Self::Guid(*guid),
            _ => {
                Self::Moment(value.moment().ok_or_else(|| Error::expected("a plain value", value))?)
            }
        })
    }
}

pub fn distinct(table: &Value, formula: impl Fn(&Value) -> Result<Value>) -> Result<Value> {
    let mut seen = HashSet::new();
    let mut if_new = |row| {
        let value = formula(row)?;
        seen.insert(Key::of(&value)?).then(|| value_row(value)).transpose()
    };
    let Some(rows) = super::rows::rows_of(table)? else { return Ok(Value::Blank) };
    Table::try_collect(rows.iter().filter_map(|row| if_new(row).transpose())).map(Value::Table)
}

/// `names` has the columns to group by, and then one for each value that `totals` gives for a group.
pub fn summarize(
    table: &Value,
    totals: impl Fn(&Value) -> Result<Vec<Value>>,
    grouped_by: &[&str],
    names: &'static [&'static str],
) -> Result<Value> {
    derive(table, |rows| {
        Table::try_collect(groups(rows, grouped_by)?.into_iter().map(|rows| {
            let shared = grouped_by.iter().map(|name| column(&rows[0], name).cloned());
            let mut fields = shared.collect::<Result<Vec<_>>>()?;
            fields.extend(totals(&Table::from_rows(rows)?.into())?);
            record(names, fields)
        }))
    })
}

/// In the order of their first rows.
fn groups(rows: &[Value], columns: &[&str]) -> Result<Vec<Vec<Value>>> {
    let mut places = HashMap::new();
    let mut groups = Vec::new();
    for row in rows.iter().filter(|row| !row.is_blank()) {
        let key = columns.iter().map(|name| Key::of(column(row, name)?));
        let place = *places.entry(key.collect::<Result<Vec<_>>>()?).or_insert_with(|| {
            groups.push(Vec::new());
            groups.len() - 1
        });
        groups[place].push(row.clone());
    }
    Ok(groups)
}
