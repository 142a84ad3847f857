//! `Text(value, format)`.

use super::format_number::Digits;
use super::{format_date, format_number, to};
use crate::error::Kind;
use crate::notation::format::{self, Format, Token};
use crate::{DateTime, Error, Result, Text, Value};

/// The members of `DateTimeFormat`, by the text that each stands for.
const NAMED: [(&str, &str); 11] = [
    ("'longdate'", "dddd, mmmm d, yyyy"),
    ("'longdatetime'", "dddd, mmmm d, yyyy h:mm:ss AM/PM"),
    ("'longdatetime24'", "dddd, mmmm d, yyyy h:mm:ss"),
    ("'longtime'", "h:mm:ss AM/PM"),
    ("'longtime24'", "h:mm:ss"),
    ("'shortdate'", "m/d/yyyy"),
    ("'shortdatetime'", "m/d/yyyy h:mm AM/PM"),
    ("'shortdatetime24'", "m/d/yyyy h:mm"),
    ("'shorttime'", "h:mm AM/PM"),
    ("'shorttime24'", "h:mm"),
    ("utc", "yyyy-mm-ddThh:mm:ss.000Z"),
];

pub fn language() -> Result<Text> {
    Ok(Text::from_static("en-US"))
}

pub fn check_language(tag: &str) -> Result<()> {
    if ["", "en", "en-US"].iter().any(|known| known.eq_ignore_ascii_case(tag)) {
        return Ok(());
    }
    Err(Error::new(Kind::BAD_LANGUAGE_CODE, "the only language that formulas know is `en-US`"))
}

pub fn formatted(value: &Value, format: &str) -> Result<Text> {
    let named = NAMED.iter().find(|&&(name, _)| name == format);
    let format = format::parse(named.map_or(format, |&(_, spelt)| spelt))
        .map_err(|reason| Error::invalid(format!("the format is not valid: {reason}")))?;
    let digits = match value {
        Value::Blank => Digits::default(),
        Value::Decimal(number) => Digits::of_decimal(*number),
        Value::Float(number) => Digits::of_float(super::arithmetic::finite(*number)?),
        _ => {
            let moment =
                value.moment().ok_or_else(|| Error::expected("a number or date", value))?;
            Digits::of_float(moment.days())
        }
    };
    if format.is_for_dates {
        format_date::write(to::<DateTime>(value)?.unwrap_or_default(), section(&format, &digits).0)
    } else {
        format_number::write(digits, &format)
    }
}

/// The section for a number, and whether that one leaves a minus sign to be added.
pub(super) fn section<'a>(format: &'a Format, digits: &Digits) -> (&'a [Token], bool) {
    let index = if digits.is_zero() { 2 } else { usize::from(digits.is_negative) };
    match format.sections.get(index) {
        Some(section) if !section.is_empty() => (section, false),
        _ => (&format.sections[0], index == 1),
    }
}
