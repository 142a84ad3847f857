//! The operators on values whose type only the run shows.
//!
//! Only here do `+` and `-` know of dates and times, so the compiler sends those this way too.

use super::{Number, Rounding, Scalar, coerce, to};
use crate::error::Kind;
use crate::value::moment::TICKS_PER_DAY;
use crate::{Date, DateTime, Decimal, Error, Result, Time, Value};

type Binary<T> = fn(T, T) -> Result<T>;

impl Number for Value {
    fn from_count(count: usize) -> Self {
        Decimal::from(count).into()
    }

    fn add(self, other: Self) -> Result<Self> {
        add(&self, &other)
    }

    fn subtract(self, other: Self) -> Result<Self> {
        subtract(&self, &other)
    }

    fn multiply(self, other: Self) -> Result<Self> {
        numeric(&self, &other, Number::multiply, Number::multiply)
    }

    fn divide(self, other: Self) -> Result<Self> {
        numeric(&self, &other, Number::divide, Number::divide)
    }

    fn modulo(self, other: Self) -> Result<Self> {
        numeric(&self, &other, Number::modulo, Number::modulo)
    }

    fn negate(self) -> Result<Self> {
        match self.moment() {
            Some(moment) => Ok(self.moved_to(DateTime::from_ticks((-moment.ticks()).into())?)),
            None => unary(&self, Number::negate, Number::negate),
        }
    }

    fn magnitude(self) -> Result<Self> {
        unary(&self, Number::magnitude, Number::magnitude)
    }

    fn round_to(self, digits: i32, rounding: Rounding) -> Result<Self> {
        unary(&self, |it| it.round_to(digits, rounding), |it| it.round_to(digits, rounding))
    }

    fn into_number(self) -> Result<Self> {
        match self {
            Self::Date(_) | Self::Time(_) | Self::DateTime(_) => coerce::<Decimal>(&self),
            _ => Ok(self),
        }
    }
}

impl Value {
    /// Another moment, as the same kind of date or time as this one.
    pub(super) fn moved_to(&self, moment: DateTime) -> Self {
        match self {
            Self::Date(_) => Date(moment).into(),
            Self::Time(_) => Time(moment).into(),
            _ => moment.into(),
        }
    }
}

fn operand<T: Scalar + Default>(value: &Value) -> Result<T> {
    to(value).map(Option::unwrap_or_default)
}

fn unary(
    value: &Value,
    on_decimal: impl Fn(Decimal) -> Result<Decimal>,
    on_float: impl Fn(f64) -> Result<f64>,
) -> Result<Value> {
    match *value {
        Value::Float(number) => on_float(number).map(Value::from),
        _ => on_decimal(operand(value)?).map(Value::from),
    }
}

/// Works on floats if either operand is one, and on decimals otherwise.
fn numeric(
    left: &Value,
    right: &Value,
    on_decimals: Binary<Decimal>,
    on_floats: Binary<f64>,
) -> Result<Value> {
    match (left, right) {
        (Value::Float(_), _) | (_, Value::Float(_)) => {
            on_floats(operand(left)?, operand(right)?).map(Value::from)
        }
        _ => on_decimals(operand(left)?, operand(right)?).map(Value::from),
    }
}

fn add(left: &Value, right: &Value) -> Result<Value> {
    match (left.moment(), right.moment()) {
        (None, None) => numeric(left, right, Number::add, Number::add),
        (Some(moment), None) => Ok(left.moved_to(moment.plus(operand(right)?, TICKS_PER_DAY)?)),
        (None, Some(_)) => add(right, left),
        (Some(first), Some(second)) => {
            let sum = DateTime::from_ticks((first.ticks() + second.ticks()).into());
            match (left, right) {
                (Value::Time(_), Value::Time(_)) => Ok(Time(sum?).into()),
                (Value::Time(_), _) | (_, Value::Time(_)) => sum.map(Value::from),
                _ => Err(Error::invalid("two dates cannot be added")),
            }
        }
    }
}

fn subtract(left: &Value, right: &Value) -> Result<Value> {
    let refused = || {
        let message = format!("cannot subtract {} from {}", right.kind_name(), left.kind_name());
        Err(Error::new(Kind::NOT_SUPPORTED, message))
    };
    match (left.moment(), right.moment()) {
        (None, None) => numeric(left, right, Number::subtract, Number::subtract),
        (Some(_), None) => add(left, &right.clone().negate()?),
        (None, Some(_)) => refused(),
        (Some(first), Some(second)) => {
            let ticks = first.ticks() - second.ticks();
            match (matches!(left, Value::Time(_)), matches!(right, Value::Time(_))) {
                (true, false) => refused(),
                (false, true) => DateTime::from_ticks(ticks.into()).map(Value::from),
                _ => coerce::<Decimal>(&(ticks as f64 / TICKS_PER_DAY as f64).into()),
            }
        }
    }
}
