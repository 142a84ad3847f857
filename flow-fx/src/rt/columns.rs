//! Functions that change the columns of a table, or the fields of a record.

use super::rows::whole_row;
use crate::value::Columns;
use crate::{Error, Record, Result, Table, Text, Value};

/// The new columns, each with the place of the old one that it is copied from.
type Plan = Vec<(Text, Option<usize>)>;

/// Rebuilds each record by a plan. Alike rows share one plan, and so the new names.
fn rebuild(
    source: &Value,
    make_plan: &dyn Fn(&Columns) -> Result<Plan>,
    added: &dyn Fn(&Value) -> Result<Vec<Value>>,
) -> Result<Value> {
    let mut last: Option<(Columns, Columns, Plan)> = None;
    let mut rebuild_row = |row: &Value| {
        let Ok(Value::Record(record)) = whole_row(row) else { return Ok(row.clone()) };
        let (_, columns, plan) = match &mut last {
            Some(last) if last.0.same_as(record.columns()) => last,
            _ => {
                let plan = make_plan(record.columns())?;
                let names = plan.iter().map(|(name, _)| name.clone()).collect();
                last.insert((record.columns().clone(), Columns::shared(names), plan))
            }
        };
        let mut added = added(row)?.into_iter();
        let fields = plan.iter().map(|&(_, place)| match place {
            Some(place) => record.values()[place].clone(),
            None => added.next().unwrap_or_default(),
        });
        Record::from_columns(columns.clone(), fields.collect()).map(Value::Record)
    };
    match source {
        Value::Blank | Value::Record(_) => rebuild_row(source),
        Value::Table(table) => {
            Table::try_collect(table.rows().iter().map(rebuild_row)).map(Value::Table)
        }
        _ => Err(Error::expected("a table or a record", source)),
    }
}

fn kept(columns: &Columns) -> impl Iterator<Item = (Text, Option<usize>)> {
    columns.iter().enumerate().map(|(place, name)| (name.into(), Some(place)))
}

fn nothing_added(_: &Value) -> Result<Vec<Value>> {
    Ok(Vec::new())
}

fn check_new(columns: &Columns, names: &[&str]) -> Result<()> {
    match names.iter().find(|name| columns.position(name).is_some()) {
        Some(name) => Err(Error::invalid(format!("there is a column `{name}` already"))),
        None => Ok(()),
    }
}

pub fn add_columns(
    source: &Value,
    formulas: impl Fn(&Value) -> Result<Vec<Value>>,
    names: &[&str],
) -> Result<Value> {
    let plan = |columns: &Columns| {
        check_new(columns, names)?;
        Ok(kept(columns).chain(names.iter().map(|&name| (name.into(), None))).collect())
    };
    rebuild(source, &plan, &formulas)
}

pub fn show_columns(source: &Value, names: &[&str]) -> Result<Value> {
    let plan = |columns: &Columns| {
        Ok(names.iter().map(|&name| (name.into(), columns.position(name))).collect())
    };
    rebuild(source, &plan, &nothing_added)
}

pub fn drop_columns(source: &Value, names: &[&str]) -> Result<Value> {
    let plan = |columns: &Columns| {
        Ok(kept(columns).filter(|(name, _)| !names.contains(&name.as_str())).collect())
    };
    rebuild(source, &plan, &nothing_added)
}

pub fn rename_columns(source: &Value, old: &[&str], new: &[&str]) -> Result<Value> {
    let renamed = |name: Text| match old.iter().zip(new).find(|&(&old, _)| old == name.as_str()) {
        Some((_, &new)) => new.into(),
        None => name,
    };
    let plan = |columns: &Columns| {
        check_new(columns, new)?;
        Ok(kept(columns).map(|(name, place)| (renamed(name), place)).collect())
    };
    rebuild(source, &plan, &nothing_added)
}

/// Merges records, of which the later win. Blank if they all are.
pub fn patch(records: Vec<Value>) -> Result<Value> {
    let mut fields = None::<Vec<_>>;
    for value in &records {
        match value {
            Value::Blank => {}
            Value::Record(record) => {
                let copied = record.iter().map(|(name, field)| (name, field.clone()));
                fields.get_or_insert_default().extend(copied);
            }
            _ => return Err(Error::expected("a record", value)),
        }
    }
    fields.map(Record::new).transpose().map(Value::from)
}
