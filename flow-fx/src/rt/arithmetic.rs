//! The operators on decimals and floats.

use std::cmp::Ordering;

use rust_decimal::RoundingStrategy;

use crate::error::Kind;
use crate::number::{Small, compare_decimals, if_small};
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
        #[inline(always)]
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

#[inline(always)]
fn exactly(
    left: Decimal,
    right: Decimal,
    on_small: impl FnOnce(Small, Small) -> Option<Small>,
    on_any: fn(Decimal, Decimal) -> Option<Decimal>,
) -> Result<Decimal> {
    match if_small(left, right, on_small) {
        Some(small) => Ok(small.into()),
        None => on_any(left, right).ok_or_else(Error::overflow),
    }
}

impl Number for Decimal {
    #[inline]
    fn from_count(count: usize) -> Self {
        count.into()
    }

    #[inline]
    fn add(self, other: Self) -> Result<Self> {
        exactly(self, other, Small::add, Self::checked_add)
    }

    #[inline]
    fn subtract(self, other: Self) -> Result<Self> {
        exactly(self, other, Small::subtract, Self::checked_sub)
    }

    #[inline]
    fn multiply(self, other: Self) -> Result<Self> {
        exactly(self, other, Small::multiply, Self::checked_mul)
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
    Decimal => |left, right| Ok(compare_decimals(left, right));
    f64 => |left, right| left.partial_cmp(right).ok_or_else(|| Error::invalid("NaN has no order"));
    Date, Time, DateTime => |left, right| Ok(left.cmp(right));
    Value => |left, right| crate::compare(left, right);
}
