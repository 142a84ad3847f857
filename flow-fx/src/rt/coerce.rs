//! Every conversion from one type to another.

use std::str::FromStr;

use super::rows::{cell, column};
use super::{concatenate, numeral};
use crate::number::{decimal_to_float, float_to_decimal};
use crate::value::Columns;
use crate::value::moment::TICKS_PER_DAY;
use crate::{Date, DateTime, Decimal, Error, Guid, Record, Result, Table, Text, Time, Value};

/// A type that values convert to. Blank stays blank, and so does empty text unless text is wanted.
pub trait Scalar: Sized + Into<Value> {
    /// How the type reads in a message.
    const NAME: &str;

    /// The value, if it is of this type already.
    fn exact(value: &Value) -> Option<Self>;

    /// Converts a value of another type, or gives `None` if that type does not convert.
    fn convert(value: &Value) -> Option<Result<Self>>;
}

#[inline]
pub fn to<T: Scalar>(value: &Value) -> Result<Option<T>> {
    match T::exact(value) {
        Some(exact) => Ok(Some(exact)),
        None => convert(value),
    }
}

fn convert<T: Scalar>(value: &Value) -> Result<Option<T>> {
    match (value, value.lone_value()) {
        (Value::Blank, _) => Ok(None),
        (Value::Text(text), _) if text.is_empty() => Ok(None),
        // An item of a JSON array is a row here, and formulas convert those as they are.
        (Value::Record(_), Some(inner)) => to(inner),
        _ => T::convert(value).unwrap_or_else(|| Err(Error::expected(T::NAME, value))).map(Some),
    }
}

macro_rules! scalar {
    ($type:ty, $variant:ident, $name:literal, |$value:ident| $convert:expr) => {
        impl Scalar for $type {
            const NAME: &str = $name;

            #[inline]
            fn exact(value: &Value) -> Option<Self> {
                match value {
                    Value::$variant(exact) => Some(Clone::clone(exact)),
                    _ => None,
                }
            }

            fn convert($value: &Value) -> Option<Result<Self>> {
                Some($convert)
            }
        }
    };
}

scalar!(bool, Boolean, "a boolean", |value| match value {
    Value::Decimal(number) => Ok(!number.is_zero()),
    Value::Float(number) => Ok(*number != 0.0),
    Value::Text(text) if text.eq_ignore_ascii_case("true") => Ok(true),
    Value::Text(text) if text.eq_ignore_ascii_case("false") => Ok(false),
    Value::Text(text) => Err(Error::unreadable(text, "`true` or `false`")),
    _ => return None,
});

scalar!(Decimal, Decimal, "a number", |value| match value {
    Value::Boolean(truth) => Ok(u8::from(*truth).into()),
    Value::Float(number) => float_to_decimal(*number),
    Value::Text(text) => numeral::decimal(text),
    _ => float_to_decimal(value.moment()?.days()),
});

scalar!(f64, Float, "a number", |value| match value {
    Value::Boolean(truth) => Ok(u8::from(*truth).into()),
    Value::Decimal(number) => Ok(decimal_to_float(*number)),
    Value::Text(text) => numeral::float(text),
    _ => Ok(value.moment()?.days()),
});

scalar!(Text, Text, "text", |value| concatenate(&[value]));

scalar!(DateTime, DateTime, "a date", |value| moment(value, |moment| moment)?);

scalar!(Date, Date, "a date", |value| match value.moment() {
    Some(moment) => Ok(moment.date()),
    None => moment(value, Date)?,
});

scalar!(Time, Time, "a time", |value| moment(value, Time)?);

scalar!(Guid, Guid, "a GUID", |value| value.as_str()?.parse());

fn moment<T: FromStr<Err = Error>>(value: &Value, wrap: fn(DateTime) -> T) -> Option<Result<T>> {
    let from_days = |days| DateTime::default().plus(days, TICKS_PER_DAY).map(wrap);
    Some(match value {
        Value::Text(text) => text.parse(),
        Value::Decimal(days) => from_days(decimal_to_float(*days)),
        Value::Float(days) => from_days(*days),
        _ => Ok(wrap(value.moment()?)),
    })
}

/// Blank counts as zero, empty text, `false` or day zero.
#[inline]
pub fn or_zero<T: Default>(value: Option<T>) -> T {
    value.unwrap_or_default()
}

/// `GUID(text)`, for which empty text is no blank.
pub fn guid(text: Option<Text>) -> Result<Option<Guid>> {
    text.map(|text| text.parse()).transpose()
}

/// A workflow's condition, for which no other type is true or false.
#[inline]
pub fn condition(value: &Value) -> Result<Option<bool>> {
    match value {
        Value::Blank => Ok(None),
        Value::Boolean(truth) => Ok(Some(*truth)),
        _ => Err(Error::expected("a boolean", value)),
    }
}

/// The name that stands for a number in a built-in enum.
pub fn member_name(number: Option<f64>, names: &[&'static str], numbers: &[f64]) -> Option<Text> {
    let place = numbers.iter().position(|&other| Some(other) == number)?;
    names.get(place).copied().map(Text::from_static)
}

/// A type for [`reshape`] to convert to.
#[derive(Clone, Copy)]
pub enum Shape {
    /// Whatever is there is right.
    Any,
    /// One of the instances of [`coerce`].
    Scalar(fn(&Value) -> Result<Value>),
    Record(&'static [&'static str], &'static [Shape]),
    Table(&'static [&'static str], &'static [Shape]),
}

pub fn coerce<T: Scalar>(value: &Value) -> Result<Value> {
    to::<T>(value).map(Value::from)
}

/// Gives a record or table the fields of a wider type. A field that does not convert holds the error.
pub fn reshape(value: &Value, shape: &Shape) -> Result<Value> {
    match (*shape, value.checked()?) {
        (Shape::Any, _) | (_, Value::Blank) => Ok(value.clone()),
        (Shape::Scalar(coerce), _) => coerce(value),
        (Shape::Record(names, shapes), Value::Record(_)) => reshape_row(value, names, shapes),
        (Shape::Record(..), _) => Err(Error::expected("a record", value)),
        (Shape::Table(names, shapes), Value::Table(table)) => {
            let rows = table.rows().iter().map(|row| match row {
                Value::Blank | Value::Error(_) => Ok(row.clone()),
                _ => reshape_row(row, names, shapes),
            });
            Table::try_collect(rows).map(Value::Table)
        }
        (Shape::Table(..), _) => Err(Error::expected("a table", value)),
    }
}

fn reshape_row(row: &Value, names: &'static [&'static str], shapes: &[Shape]) -> Result<Value> {
    let field = |(name, shape): (&&str, _)| {
        column(row, name).and_then(|field| reshape(field, shape)).unwrap_or_else(Value::Error)
    };
    let fields = names.iter().zip(shapes).map(field).collect();
    Record::from_columns(Columns::Literal(names), fields).map(Value::Record)
}

/// Converts a value to the type of what a one-column row holds.
pub(super) fn coerce_like(value: &Value, row: &Value) -> Result<Value> {
    match cell(row)? {
        Value::Boolean(_) => coerce::<bool>(value),
        Value::Decimal(_) => coerce::<Decimal>(value),
        Value::Float(_) => coerce::<f64>(value),
        Value::Text(_) => coerce::<Text>(value),
        Value::Date(_) => coerce::<Date>(value),
        Value::Time(_) => coerce::<Time>(value),
        Value::DateTime(_) => coerce::<DateTime>(value),
        Value::Guid(_) => coerce::<Guid>(value),
        _ => Ok(value.clone()),
    }
}
