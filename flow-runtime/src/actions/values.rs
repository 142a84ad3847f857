//! Operations on plain values.

use std::cmp::Ordering;

use flow_fx::{Error, Record, Result, Table, Text, Value};

use super::session::Running;

/// A value as a template shows it.
pub(super) fn text(value: &Value) -> Result<String> {
    let mut text = String::new();
    flow_fx::push_display(&mut text, value)?;
    Ok(text)
}

/// `None` if the value is blank or empty.
pub(super) fn optional_text(value: &Value) -> Result<Option<String>> {
    text(value).map(|text| Some(text).filter(|text| !text.is_empty()))
}

pub(super) fn required_text(value: &Value, key: &str) -> Result<String> {
    optional_text(value)?.ok_or_else(|| Error::custom(format!("`{key}` is blank")))
}

/// `None` if the value is blank.
pub(super) fn count(value: &Value, key: &str) -> Result<Option<u64>> {
    let refuse =
        |shown| Error::custom(format!("`{key}` must be a whole number from 0, but is `{shown}`"));
    optional_text(value)?.map(|shown| shown.parse().map_err(|_| refuse(shown))).transpose()
}

/// Blank counts as a record without fields.
pub(super) fn fields(value: Value, key: &str) -> Result<Record> {
    match value {
        Value::Blank => Ok(Record::default()),
        Value::Record(record) => Ok(record),
        other => {
            Err(Error::custom(format!("`{key}` must be a record, but is {}", other.kind_name())))
        }
    }
}

/// Blank counts as no rows, and anything else that is no table as one row.
pub(super) fn rows(value: &Value) -> &[Value] {
    match value {
        Value::Blank => &[],
        Value::Table(table) => table.rows(),
        single => std::slice::from_ref(single),
    }
}

/// JSON text as the value that it spells, and other text as it is.
pub(super) fn json_or_text(text: &str) -> Value {
    Value::from_json(text).unwrap_or_else(|_| text.into())
}

/// A text from the file.
#[inline]
pub fn literal(text: &'static str) -> Value {
    Text::from_static(text).into()
}

/// A template.
pub fn join<const N: usize>(parts: [Value; N]) -> Result<Text> {
    let mut text = String::new();
    parts.iter().try_for_each(|part| flow_fx::push_display(&mut text, part))?;
    Ok(text.into())
}

/// A blank condition is false.
#[inline]
pub fn is_true(condition: Option<bool>) -> bool {
    condition == Some(true)
}

/// A YAML list.
pub fn list(items: impl IntoIterator<Item = Value>) -> Result<Value> {
    Table::new(items.into_iter().collect()).map(Value::from)
}

/// A YAML mapping.
pub fn record(fields: impl IntoIterator<Item = (&'static str, Value)>) -> Result<Value> {
    Record::new(fields.into_iter().map(|(name, value)| (Text::from_static(name), value)))
        .map(Value::from)
}

/// Edits the field at `path` below `value` in place, making records on the way.
pub fn edit_at(
    value: &mut Value,
    path: &[&str],
    edit: impl FnOnce(&mut Value) -> Result<()>,
) -> Result<()> {
    let Some((name, below)) = path.split_first() else { return edit(value) };
    if matches!(value, Value::Blank) {
        *value = Record::default().into();
    }
    let Value::Record(record) = value else {
        return Err(Error::custom(format!(
            "cannot set the field `{name}` of {}",
            value.kind_name()
        )));
    };
    let mut field = record.take(name);
    let edited = edit_at(&mut field, below, edit);
    record.set(name, field).and(edited)
}

impl Running<'_> {
    /// A value as text.
    pub fn as_text(&self, value: Value) -> Result<Value> {
        if value.as_str().is_some() { Ok(value) } else { text(&value).map(Value::from) }
    }

    /// A field of a record, or blank.
    pub fn field(&self, record: Value, name: Value) -> Result<Value> {
        Ok(record.field(name.as_str().unwrap_or_default()))
    }

    /// The `cond` of a short `if`.
    pub fn compare(&self, left: Value, op: Value, right: Value) -> Result<Value> {
        let holds = match op.as_str().unwrap_or_default() {
            "contains" => match &left {
                Value::Table(table) => {
                    table.rows().iter().any(|row| is_same(&flow_fx::unwrap_row(row), &right))
                }
                _ => text(&left)?.contains(&text(&right)?),
            },
            "eq" => is_same(&left, &right),
            "ne" => !is_same(&left, &right),
            "lt" => order(&left, &right)?.is_lt(),
            "le" => order(&left, &right)?.is_le(),
            "gt" => order(&left, &right)?.is_gt(),
            _ => order(&left, &right)?.is_ge(),
        };
        Ok(holds.into())
    }
}

/// Text that spells a number or a boolean equals it, because answers and inputs often come as text.
fn is_same(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Text(text), other) | (other, Value::Text(text)) if other.as_str().is_none() => {
            let spelt = json_or_text(text);
            spelt.as_str().is_none() && !spelt.is_blank() && is_same(&spelt, other)
        }
        _ => flow_fx::equals(left, right).unwrap_or_else(|_| left == right),
    }
}

/// Two texts are in the order of their numbers if both spell one, and else of their characters.
fn order(left: &Value, right: &Value) -> Result<Ordering> {
    let is_number = |text: &str| matches!(json_or_text(text), Value::Decimal(_) | Value::Float(_));
    match (left.as_str(), right.as_str()) {
        (Some(one), Some(other)) if !is_number(one) || !is_number(other) => Ok(one.cmp(other)),
        (one, other) => flow_fx::compare(
            &one.map_or_else(|| left.clone(), json_or_text),
            &other.map_or_else(|| right.clone(), json_or_text),
        ),
    }
}
