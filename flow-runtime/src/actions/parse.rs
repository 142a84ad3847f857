//! `ParseValue`. Blank stays blank.

use flow_fx::rt::coerce;
use flow_fx::{Date, DateTime, Decimal, Error, Record, Result, Time, Value};

use super::session::Running;
use super::values::{list, record, text};

impl Running<'_> {
    /// Converts `value` to the type that `schema` describes.
    ///
    /// A schema is a record with a `kind`. That of a record or a table may have `properties`, which
    /// gives each column's schema; columns that it does not name are left out.
    pub fn parse_value(&self, value: Value, schema: Value) -> Result<Value> {
        convert(value, &schema)
    }

    /// An answer as a number, a date or a time, or blank if it is none.
    pub fn as_kind(&self, answer: Value, kind: Value) -> Result<Value> {
        Ok(convert(answer, &record([("kind", kind)])?).unwrap_or_default())
    }
}

fn convert(value: Value, schema: &Value) -> Result<Value> {
    let (kind, properties) = (schema.field("kind"), schema.field("properties"));
    let kind = kind.as_str().unwrap_or_default();
    match (kind, value) {
        (_, Value::Blank) => Ok(Value::Blank),
        ("string", value) => text(&value).map(Value::from),
        ("any", value) => Ok(value),
        ("boolean", Value::Text(word)) => Ok(["true", "yes", "1", "on"]
            .iter()
            .any(|yes| word.trim().eq_ignore_ascii_case(yes))
            .into()),
        (_, Value::Text(text)) if text.trim().is_empty() => Ok(Value::Blank),
        ("record" | "table", Value::Text(json)) => {
            let parsed = Value::from_json(unfenced(&json))
                .map_err(|error| Error::custom(format!("the text is not JSON: {error}")))?;
            match (kind, parsed) {
                ("record", parsed @ Value::Record(_))
                | ("table", parsed @ Value::Table(_))
                | (_, parsed @ Value::Blank) => convert(parsed, schema),
                (_, other) => Err(Error::custom(format!(
                    "expected the JSON of a {kind}, found that of {}",
                    other.kind_name()
                ))),
            }
        }
        ("record", Value::Record(fields)) => keep_properties(fields, &properties),
        ("record", other) => record([("value", other)]),
        ("table", Value::Table(table)) if properties.is_blank() => Ok(table.into()),
        ("table", Value::Table(table)) => {
            let row = |row: &Value| match row {
                Value::Record(fields) => keep_properties(fields.clone(), &properties),
                scalar => keep_properties(Record::new([("Value", scalar.clone())])?, &properties),
            };
            list(table.rows().iter().map(row).collect::<Result<Vec<_>>>()?)
        }
        ("table", other) => list([other]),
        (kind, value) => scalar(kind, value),
    }
}

/// By the rules that formulas convert by.
fn scalar(kind: &str, value: Value) -> Result<Value> {
    match kind {
        "boolean" => coerce::<bool>(&value),
        "number" => coerce::<Decimal>(&value),
        "date" => coerce::<Date>(&value),
        "time" => coerce::<Time>(&value),
        _ => coerce::<DateTime>(&value),
    }
}

fn keep_properties(mut fields: Record, properties: &Value) -> Result<Value> {
    let Value::Record(properties) = properties else { return Ok(fields.into()) };
    let property = |(name, schema): (&str, &Value)| {
        let converted = convert(fields.take(name), schema);
        Ok((
            name.to_owned(),
            converted.map_err(|error| Error::custom(format!("in `{name}`: {error}")))?,
        ))
    };
    Record::new(properties.iter().map(property).collect::<Result<Vec<_>>>()?).map(Value::from)
}

/// Without one code fence around it, and that fence's language.
fn unfenced(text: &str) -> &str {
    let inside = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    inside.map_or(text, |inside| inside.trim_start_matches(char::is_alphabetic))
}
