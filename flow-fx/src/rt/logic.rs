//! Blanks, equality and membership.

use super::coerce::coerce_like;
use super::rows::cell;
use super::text::{contains_ignoring_case, equals_ignoring_case};
use super::to;
use crate::{Result, Text, Value};

/// Unlike [`Value::is_blank`], this is true of empty text.
#[inline]
pub fn is_blank(value: &Value) -> Result<bool> {
    Ok(value.checked()?.is_blank() || value.as_str() == Some(""))
}

#[inline]
pub fn is_blank_or_error(value: Value) -> bool {
    is_blank(&value).unwrap_or(true)
}

/// Evaluates no further than the first that is not blank.
#[inline]
pub fn coalesce(formulas: &[&dyn Fn() -> Result<Value>]) -> Result<Value> {
    for formula in formulas {
        let value = formula()?;
        if !is_blank(&value)? {
            return Ok(value);
        }
    }
    Ok(Value::Blank)
}

/// `=` on two values of one type.
#[inline]
pub fn same<T: PartialEq>(left: T, right: T) -> bool {
    left == right
}

#[inline]
pub fn is_in(part: &Value, whole: &Value) -> Result<bool> {
    contains(whole, part, contains_ignoring_case, equals_ignoring_case)
}

#[inline]
pub fn is_exactly_in(part: &Value, whole: &Value) -> Result<bool> {
    contains(whole, part, |text, part| text.contains(part), |left, right| left == right)
}

#[inline]
fn contains(
    whole: &Value,
    part: &Value,
    has_part: impl Fn(&str, &str) -> bool,
    is_same_text: impl Fn(&str, &str) -> bool,
) -> Result<bool> {
    let rows = match (whole, part) {
        (Value::Text(whole), Value::Text(part)) => return Ok(has_part(whole, part)),
        (Value::Table(table), _) => table.rows(),
        _ => {
            let text = |value| to::<Text>(value).map(Option::unwrap_or_default);
            return Ok(has_part(&text(whole)?, &text(part)?));
        }
    };
    if let Value::Record(_) = part {
        return Ok(rows.iter().any(|row| super::whole_row(row).is_ok_and(|row| row == *part)));
    }
    // Rows are nearly always of one type, so the part is converted about once.
    let mut wanted = part.clone();
    for row in rows {
        let held = cell(row)?;
        if !held.is_blank() && std::mem::discriminant(held) != std::mem::discriminant(&wanted) {
            wanted = coerce_like(part, row)?;
        }
        let is_found = match (held, &wanted) {
            (Value::Text(held), Value::Text(wanted)) => is_same_text(held, wanted),
            _ => crate::equals(held, &wanted)?,
        };
        if is_found {
            return Ok(true);
        }
    }
    Ok(false)
}
