//! How a value reads in a template.

use std::fmt::Write;

use crate::number::{PlainDecimal, PlainFloat};
use crate::{Result, Value, limits};

/// Appends a value as a template's hole shows it.
///
/// Blank is nothing, a boolean is `True` or `False`, a number has no trailing zeros, and a record
/// or table is indented JSON.
///
/// # Errors
/// If the value is or holds an error, or the text grows past [`limits::MAX_TEXT_BYTES`].
pub fn push_display(out: &mut String, value: &Value) -> Result<()> {
    // Writing to a `String` cannot fail.
    let _ = match value.checked()? {
        Value::Blank | Value::Error(_) => Ok(()),
        Value::Boolean(truth) => out.write_str(if *truth { "True" } else { "False" }),
        Value::Decimal(number) => write!(out, "{}", PlainDecimal(*number)),
        Value::Float(number) => write!(out, "{}", PlainFloat(*number)),
        Value::Text(text) => out.write_str(text),
        Value::Date(date) => write!(out, "{date}"),
        Value::Time(time) => write!(out, "{time}"),
        Value::DateTime(moment) => write!(out, "{moment}"),
        Value::Guid(guid) => write!(out, "{guid}"),
        Value::Record(_) | Value::Table(_) => out.write_str(&value.to_json_pretty()?),
    };
    limits::check_text(out.len())
}
