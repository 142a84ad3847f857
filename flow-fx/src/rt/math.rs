//! Functions of numbers.

use std::f64::consts::{FRAC_PI_2, PI};

use super::arithmetic::finite;
use super::{Number, Rounding, check_language, numeral};
use crate::error::Kind;
use crate::{Error, Result, Value};

pub fn abs<T: Number>(number: T) -> Result<T> {
    number.magnitude()
}

pub fn int<T: Number>(number: T) -> Result<T> {
    number.round_to(0, Rounding::Floor)
}

pub fn round<T: Number>(number: T, digits: f64) -> Result<T> {
    number.round_to(digits as i32, Rounding::Nearest)
}

pub fn round_up<T: Number>(number: T, digits: f64) -> Result<T> {
    number.round_to(digits as i32, Rounding::AwayFromZero)
}

pub fn round_down<T: Number>(number: T, digits: f64) -> Result<T> {
    number.round_to(digits as i32, Rounding::TowardZero)
}

pub fn trunc<T: Number>(number: T, digits: Option<f64>) -> Result<T> {
    round_down(number, digits.unwrap_or(0.0))
}

pub fn power(base: f64, exponent: f64) -> Result<f64> {
    if base == 0.0 && exponent < 0.0 {
        return Err(Error::division_by_zero());
    }
    finite(base.powf(exponent))
}

pub fn ln(number: f64) -> Result<f64> {
    if number <= 0.0 {
        return Err(Error::new(Kind::NUMERIC, "only a positive number has a logarithm"));
    }
    finite(number.ln())
}

pub fn log(number: f64, base: Option<f64>) -> Result<f64> {
    ln(number)?.divide(ln(base.unwrap_or(10.0))?)
}

macro_rules! float_functions {
    ($($name:ident => $function:expr;)*) => {$(
        pub fn $name(number: f64) -> Result<f64> {
            finite($function(number))
        }
    )*};
}

float_functions! {
    sqrt => f64::sqrt;
    exp => f64::exp;
    sin => f64::sin;
    cos => f64::cos;
    tan => f64::tan;
    asin => f64::asin;
    acos => f64::acos;
    atan => f64::atan;
    degrees => f64::to_degrees;
    radians => f64::to_radians;
}

pub fn cot(angle: f64) -> Result<f64> {
    1.0.divide(angle.tan())
}

pub fn acot(number: f64) -> Result<f64> {
    finite(FRAC_PI_2 - number.atan())
}

pub fn atan2(x: f64, y: f64) -> Result<f64> {
    if x == 0.0 && y == 0.0 { Err(Error::division_by_zero()) } else { finite(y.atan2(x)) }
}

pub fn pi() -> Result<f64> {
    Ok(PI)
}

pub fn is_numeric(value: &Value) -> Result<bool> {
    Ok(match value {
        Value::Decimal(_) | Value::Float(_) => true,
        Value::Text(text) => numeral::float(text).is_ok(),
        _ => value.moment().is_some(),
    })
}

/// The result of a conversion that names a language, which is blank if the language is.
pub fn in_language<T>(converted: Option<T>, language: Option<crate::Text>) -> Result<Option<T>> {
    let Some(language) = language else { return Ok(None) };
    check_language(&language).map(|()| converted)
}
