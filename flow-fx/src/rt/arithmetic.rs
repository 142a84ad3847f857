//! The operators, for decimals, for floats, and for values of unknown type.

use std::cmp::Ordering;

use rust_decimal::RoundingStrategy;

use super::to;
use crate::error::Kind;
use crate::number::compare_decimals;
use crate::value::moment::TICKS_PER_DAY;
use crate::{Date, DateTime, Decimal, Error, Result, Time, Value};

/// The literal `mantissa / 10^scale`.
#[inline]
pub const fn decimal(mantissa: i128, scale: u32) -> Decimal {
    let bits = mantissa.unsigned_abs();
    Decimal::from_parts(bits as u32, (bits >> 32) as u32, (bits >> 64) as u32, mantissa < 0, scale)
}

/// Which way to go from between two neighbours.
#[derive(Clone, Copy)]
pub enum Rounding {
    /// To the nearer, and away from zero in a tie.
    Nearest,
    AwayFromZero,
    TowardZero,
    Floor,
}

/// A kind of number. For [`Value`] it is whichever kind the operands turn out to be.
pub trait Number: Clone + Into<Value> {
    fn from_count(count: usize) -> Self;
    fn add(self, other: Self) -> Result<Self>;
    fn subtract(self, other: Self) -> Result<Self>;
    fn multiply(self, other: Self) -> Result<Self>;
    fn divide(self, other: Self) -> Result<Self>;
    /// The remainder with the sign of `other`.
    fn modulo(self, other: Self) -> Result<Self>;
    fn negate(self) -> Result<Self>;
    fn magnitude(self) -> Result<Self>;
    fn round_to(self, digits: i32, rounding: Rounding) -> Result<Self>;

    /// Turns a date or time into its number of days.
    fn into_number(self) -> Result<Self> {
        Ok(self)
    }
}

macro_rules! operators {
    ($($name:ident),*) => {$(
        #[inline]
        pub fn $name<T: Number>(left: T, right: T) -> Result<T> {
            left.$name(right)
        }
    )*};
}

operators!(add, subtract, multiply, divide, modulo);

#[inline]
pub fn negate<T: Number>(number: T) -> Result<T> {
    number.negate()
}

pub fn percent<T: Number>(number: T) -> Result<T> {
    number.divide(T::from_count(100))
}

impl Number for Decimal {
    #[inline]
    fn from_count(count: usize) -> Self {
        count.into()
    }

    #[inline]
    fn add(self, other: Self) -> Result<Self> {
        // Counters and prices take this path, which inlines to integer arithmetic.
        let sum = self.mantissa() + other.mantissa();
        if self.scale() == other.scale() && i64::try_from(sum).is_ok() {
            return Ok(decimal(sum, self.scale()));
        }
        self.checked_add(other).ok_or_else(Error::overflow)
    }

    #[inline]
    fn subtract(self, other: Self) -> Result<Self> {
        Number::add(self, -other)
    }

    #[inline]
    fn multiply(self, other: Self) -> Result<Self> {
        match self.checked_mul(other) {
            Some(product) => Ok(product),
            None => Err(Error::overflow()),
        }
    }

    fn divide(self, other: Self) -> Result<Self> {
        if other.is_zero() {
            return Err(Error::division_by_zero());
        }
        self.checked_div(other).ok_or_else(Error::overflow)
    }

    fn modulo(self, other: Self) -> Result<Self> {
        if other.is_zero() {
            return Err(Error::division_by_zero());
        }
        let rest = self.checked_rem(other).ok_or_else(Error::overflow)?;
        let is_opposed = !rest.is_zero() && rest.is_sign_negative() != other.is_sign_negative();
        if is_opposed { Number::add(rest, other) } else { Ok(rest) }
    }

    #[inline]
    fn negate(self) -> Result<Self> {
        Ok(decimal(-self.mantissa(), self.scale()))
    }

    fn magnitude(self) -> Result<Self> {
        Ok(self.abs())
    }

    fn round_to(self, digits: i32, rounding: Rounding) -> Result<Self> {
        let strategy = match rounding {
            Rounding::Nearest => RoundingStrategy::MidpointAwayFromZero,
            Rounding::AwayFromZero => RoundingStrategy::AwayFromZero,
            Rounding::TowardZero => RoundingStrategy::ToZero,
            Rounding::Floor => RoundingStrategy::ToNegativeInfinity,
        };
        match digits {
            0.. => Ok(self.round_dp_with_strategy(digits.unsigned_abs(), strategy)),
            -28..0 => {
                let unit = decimal(10_i128.pow(digits.unsigned_abs()), 0);
                self.divide(unit)?.round_dp_with_strategy(0, strategy).multiply(unit)
            }
            _ => Ok(Self::ZERO),
        }
    }
}

pub(super) fn finite(number: f64) -> Result<f64> {
    match number {
        _ if number.is_finite() => Ok(number),
        _ if number.is_nan() => Err(Error::new(Kind::NUMERIC, "the result is not a real number")),
        _ => Err(Error::overflow()),
    }
}

impl Number for f64 {
    fn from_count(count: usize) -> Self {
        count as f64
    }

    #[inline]
    fn add(self, other: Self) -> Result<Self> {
        finite(self + other)
    }

    #[inline]
    fn subtract(self, other: Self) -> Result<Self> {
        finite(self - other)
    }

    #[inline]
    fn multiply(self, other: Self) -> Result<Self> {
        finite(self * other)
    }

    #[inline]
    fn divide(self, other: Self) -> Result<Self> {
        if other == 0.0 { Err(Error::division_by_zero()) } else { finite(self / other) }
    }

    fn modulo(self, other: Self) -> Result<Self> {
        if other == 0.0 {
            return Err(Error::division_by_zero());
        }
        let rest = self % other;
        finite(if rest != 0.0 && (rest < 0.0) != (other < 0.0) { rest + other } else { rest })
    }

    #[inline]
    fn negate(self) -> Result<Self> {
        Ok(-self)
    }

    fn magnitude(self) -> Result<Self> {
        Ok(self.abs())
    }

    fn round_to(self, digits: i32, rounding: Rounding) -> Result<Self> {
        /// Lifts a tie that binary fractions have left just short, as with 1.005.
        const NUDGE: f64 = 1e-12;
        let scale = 10_f64.powi(digits.clamp(-15, 15));
        let size = self.abs();
        if digits.unsigned_abs() > 15 || size * scale >= 1e17 {
            return Ok(self);
        }
        let whole = match rounding {
            Rounding::Nearest => ((size + 0.5 / scale + NUDGE / scale) * scale).floor(),
            Rounding::AwayFromZero => (size * scale).ceil(),
            Rounding::TowardZero => (size * scale).floor(),
            Rounding::Floor => (self * scale).floor(),
        };
        finite(whole.copysign(self) / scale)
    }
}

/// Applies a method to floats if either operand is one, and to decimals otherwise.
macro_rules! in_common_kind {
    ($left:ident.$method:ident($right:ident)) => {
        match (&$left, &$right) {
            (Value::Decimal(left), Value::Decimal(right)) => {
                Number::$method(*left, *right).map(Value::from)
            }
            (Value::Float(_), _) | (_, Value::Float(_)) => {
                Number::$method(operand::<f64>(&$left)?, operand(&$right)?).map(Value::from)
            }
            _ => Number::$method(operand::<Decimal>(&$left)?, operand(&$right)?).map(Value::from),
        }
    };
    ($number:ident.$method:ident[$($argument:ident),*]) => {
        match $number {
            Value::Float(number) => number.$method($($argument),*).map(Value::from),
            _ => operand::<Decimal>(&$number)?.$method($($argument),*).map(Value::from),
        }
    };
}

fn operand<T: super::Scalar + Default>(value: &Value) -> Result<T> {
    to(value).map(Option::unwrap_or_default)
}

/// Only here do `+` and `-` know of dates and times, so the compiler sends those this way too.
impl Number for Value {
    fn from_count(count: usize) -> Self {
        Decimal::from(count).into()
    }

    fn add(self, other: Self) -> Result<Self> {
        match (self.moment(), other.moment()) {
            (None, None) => in_common_kind!(self.add(other)),
            (Some(moment), None) => {
                Ok(self.moved_to(moment.plus(operand(&other)?, TICKS_PER_DAY)?))
            }
            (None, Some(_)) => Number::add(other, self),
            (Some(left), Some(right)) => {
                let sum = DateTime::from_ticks((left.ticks() + right.ticks()).into());
                match (self, other) {
                    (Self::Time(_), Self::Time(_)) => Ok(Time(sum?).into()),
                    (Self::Time(_), _) | (_, Self::Time(_)) => sum.map(Self::from),
                    _ => Err(Error::invalid("two dates cannot be added")),
                }
            }
        }
    }

    fn subtract(self, other: Self) -> Result<Self> {
        let refused = || {
            let message =
                format!("cannot subtract {} from {}", other.kind_name(), self.kind_name());
            Err(Error::new(Kind::NOT_SUPPORTED, message))
        };
        match (self.moment(), other.moment()) {
            (None, None) => in_common_kind!(self.subtract(other)),
            (Some(_), None) => Number::add(self, other.negate()?),
            (None, Some(_)) => refused(),
            (Some(left), Some(right)) => {
                let ticks = left.ticks() - right.ticks();
                match (matches!(self, Self::Time(_)), matches!(other, Self::Time(_))) {
                    (true, false) => refused(),
                    (false, true) => DateTime::from_ticks(ticks.into()).map(Self::from),
                    _ => super::coerce::<Decimal>(&(ticks as f64 / TICKS_PER_DAY as f64).into()),
                }
            }
        }
    }

    fn multiply(self, other: Self) -> Result<Self> {
        in_common_kind!(self.multiply(other))
    }

    fn divide(self, other: Self) -> Result<Self> {
        in_common_kind!(self.divide(other))
    }

    fn modulo(self, other: Self) -> Result<Self> {
        in_common_kind!(self.modulo(other))
    }

    fn negate(self) -> Result<Self> {
        match self.moment() {
            Some(moment) => Ok(self.moved_to(DateTime::from_ticks((-moment.ticks()).into())?)),
            None => in_common_kind!(self.negate[]),
        }
    }

    fn magnitude(self) -> Result<Self> {
        in_common_kind!(self.magnitude[])
    }

    fn round_to(self, digits: i32, rounding: Rounding) -> Result<Self> {
        in_common_kind!(self.round_to[digits, rounding])
    }

    fn into_number(self) -> Result<Self> {
        if self.moment().is_some() { super::coerce::<Decimal>(&self) } else { Ok(self) }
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

/// What `<`, `Min` and `Max` work on.
pub trait Ordered {
    fn order(&self, other: &Self) -> Result<Ordering>;
}

#[inline]
pub fn order<T: Ordered>(left: T, right: T) -> Result<Ordering> {
    left.order(&right)
}

macro_rules! ordered {
    ($($($type:ty),+ => |$left:ident, $right:ident| $order:expr;)*) => {$($(
        impl Ordered for $type {
            #[inline]
            fn order(&self, other: &Self) -> Result<Ordering> {
                let ($left, $right) = (self, other);
                $order
            }
        }
    )+)*};
}

ordered! {
    Decimal => |left, right| Ok(compare_decimals(*left, *right));
    f64 => |left, right| left.partial_cmp(right).ok_or_else(|| Error::invalid("NaN has no order"));
    Date, Time, DateTime => |left, right| Ok(left.cmp(right));
    Value => |left, right| crate::compare(left, right);
}
