//! Arithmetic on data of unknown type, without making a [`Value`] at each step.

use std::cmp::Ordering;

use super::{Number, Ordered, Summand, to};
use crate::number::Small;
use crate::{Date, DateTime, Decimal, Result, Time, Value};

/// What arithmetic on data of unknown type gives. Unlike a [`Value`] it needs no dropping, so it
/// stays in registers from one operator to the next.
#[derive(Clone, Copy)]
#[repr(u64)] // With no padding, for the same reason as in `Small`.
pub enum Amount {
    Small(Small),
    Decimal(Decimal),
    Float(f64),
    Date(Date),
    Time(Time),
    DateTime(DateTime),
}

impl From<Decimal> for Amount {
    #[inline]
    fn from(number: Decimal) -> Self {
        Small::of(number).map_or(Self::Decimal(number), Self::Small)
    }
}

impl From<Amount> for Value {
    #[inline(always)]
    fn from(amount: Amount) -> Self {
        match amount {
            Amount::Small(number) => Decimal::from(number).into(),
            Amount::Decimal(number) => number.into(),
            Amount::Float(number) => number.into(),
            Amount::Date(date) => date.into(),
            Amount::Time(time) => time.into(),
            Amount::DateTime(moment) => moment.into(),
        }
    }
}

/// A value of unknown type as a number, a date or a time, whichever it is nearest to.
#[inline(always)]
pub fn amount(value: &Value) -> Result<Option<Amount>> {
    match value.small() {
        Some(small) => Ok(Some(Amount::Small(small))),
        None => any_amount(value),
    }
}

fn any_amount(value: &Value) -> Result<Option<Amount>> {
    Ok(Some(match *value {
        Value::Float(number) => Amount::Float(number),
        Value::Date(date) => Amount::Date(date),
        Value::Time(time) => Amount::Time(time),
        Value::DateTime(moment) => Amount::DateTime(moment),
        _ => return Ok(to::<Decimal>(value)?.map(Amount::from)),
    }))
}

/// One side of an operator, read where it lies.
pub trait Operand {
    fn small(&self) -> Option<Small>;
    fn value(&self) -> Value;
}

macro_rules! operands {
    ($($type:ty => |$operand:ident| $small:expr;)*) => {$(
        impl Operand for $type {
            #[inline(always)]
            fn small(&self) -> Option<Small> {
                let $operand = self;
                $small
            }

            #[inline(always)]
            fn value(&self) -> Value {
                Clone::clone(self).into()
            }
        }
    )*};
}

operands! {
    Decimal => |number| Small::of(*number);
    Option<Decimal> => |number| Small::of((*number)?);
    Amount => |amount| if let Amount::Small(small) = *amount { Some(small) } else { None };
    Option<Amount> => |amount| amount.as_ref()?.small();
    Value => |value| if let Value::Decimal(number) = *value { Small::of(number) } else { None };
}

/// Small decimals are dealt with in line, and the rest as values.
macro_rules! operators {
    ($($name:ident => $method:ident,)*) => {$(
        #[inline(always)]
        pub fn $name(left: &impl Operand, right: &impl Operand) -> Result<Amount> {
            match left.small().zip(right.small()).and_then(|(left, right)| left.$method(right)) {
                Some(small) => Ok(Amount::Small(small)),
                None => as_values(Number::$method, left.value(), right.value()),
            }
        }
    )*};
}

operators! {
    add_any => add,
    subtract_any => subtract,
    multiply_any => multiply,
}

#[inline]
pub fn divide_any(left: &impl Operand, right: &impl Operand) -> Result<Amount> {
    match left.small().zip(right.small()) {
        Some((left, right)) => Decimal::from(left).divide(right.into()).map(Amount::from),
        None => as_values(Number::divide, left.value(), right.value()),
    }
}

#[cold]
fn as_values(
    operator: fn(Value, Value) -> Result<Value>,
    left: Value,
    right: Value,
) -> Result<Amount> {
    Ok(any_amount(&operator(left, right)?)?.unwrap_or(Amount::ZERO))
}

impl Summand for Amount {
    const ZERO: Self = Self::Small(Small::ZERO);

    /// A date or time counts as its number of days.
    #[inline(always)]
    fn plus(self, other: Self) -> Result<Self> {
        match self.small().zip(other.small()).and_then(|(sum, next)| sum.add(next)) {
            Some(sum) => Ok(Self::Small(sum)),
            None => {
                let add = |sum: Value, next: Value| sum.add(next.into_number()?);
                as_values(add, self.into(), other.into())
            }
        }
    }

    fn share(self, count: usize) -> Result<Self> {
        divide_any(&self, &Decimal::from(count))
    }
}

impl Ordered for Amount {
    #[inline(always)]
    fn order(&self, other: &Self) -> Result<Ordering> {
        match self.small().zip(other.small()).and_then(|(left, right)| left.compare(right)) {
            Some(order) => Ok(order),
            None => crate::compare(&self.value(), &other.value()),
        }
    }
}
