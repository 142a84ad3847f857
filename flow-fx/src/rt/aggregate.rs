//! `Sum` and its kin, over their arguments or over the rows of a table. All skip blanks.

use std::cmp::Ordering;
use std::{iter, option, slice};

use super::rows::rows_of;
use super::{Amount, Number, Ordered, amount};
use crate::value::BLANK;
use crate::{Decimal, Error, Result, Value};

/// The numbers to aggregate.
pub trait Series<T>: Iterator<Item = Result<Option<T>>> {}

impl<T, I: Iterator<Item = Result<Option<T>>>> Series<T> for I {}

#[inline]
pub fn listed<T, const N: usize>(values: [Option<T>; N]) -> Result<Option<impl Series<T>>> {
    Ok(Some(values.into_iter().map(Ok)))
}

/// Named in full, since an opaque type would hold its borrow of a variable to the end of the
/// statement, which may assign to that variable.
type PerRow<'a, F> = iter::Map<slice::Iter<'a, Value>, F>;

type Head = option::IntoIter<Result<Option<Amount>>>;

/// `None` for a blank table.
#[inline]
pub fn per_row<T, F: Fn(&Value) -> Result<Option<T>>>(
    table: &Value,
    formula: F,
) -> Result<Option<PerRow<'_, F>>> {
    Ok(rows_of(table)?.map(|rows| rows.iter().map(formula)))
}

/// For `Sum(a, b)` where only the run shows whether `a` is a table.
#[inline]
pub fn per_row_or_listed<F: Fn(&Value) -> Result<Option<Amount>>>(
    first: &Value,
    formula: F,
) -> Result<Option<iter::Chain<Head, PerRow<'_, F>>>> {
    let (head, rows) = match first {
        Value::Table(table) => (None, table.rows()),
        _ => (Some(amount(first)), slice::from_ref(&BLANK)),
    };
    Ok(Some(head.into_iter().chain(rows.iter().map(formula))))
}

/// What `Sum` and `Average` work on.
pub trait Summand: Copy + Into<Value> {
    const ZERO: Self;
    fn plus(self, other: Self) -> Result<Self>;
    fn share(self, count: usize) -> Result<Self>;
}

macro_rules! summands {
    ($($type:ty => $zero:expr),*) => {$(
        impl Summand for $type {
            const ZERO: Self = $zero;

            #[inline(always)]
            fn plus(self, other: Self) -> Result<Self> {
                Number::add(self, other)
            }

            fn share(self, count: usize) -> Result<Self> {
                self.divide(Self::from_count(count))
            }
        }
    )*};
}

summands!(Decimal => Decimal::ZERO, f64 => 0.0);

#[inline]
fn total<T: Summand>(series: impl Series<T>) -> Result<Option<(T, usize)>> {
    let (mut sum, mut count) = (T::ZERO, 0);
    for value in series {
        if let Some(value) = value? {
            (sum, count) = (sum.plus(value)?, count + 1);
        }
    }
    Ok((count > 0).then_some((sum, count)))
}

#[inline]
pub fn sum<T: Summand>(series: Option<impl Series<T>>) -> Result<Option<T>> {
    Ok(series.map(total).transpose()?.flatten().map(|(sum, _)| sum))
}

pub fn average<T: Summand>(series: Option<impl Series<T>>) -> Result<Option<T>> {
    let Some(series) = series else { return Ok(None) };
    let (sum, count) = total(series)?.ok_or_else(Error::division_by_zero)?;
    sum.share(count).map(Some)
}

#[inline]
pub fn min<T: Ordered>(series: Option<impl Series<T>>) -> Result<Option<T>> {
    extreme(series, Ordering::Less)
}

#[inline]
pub fn max<T: Ordered>(series: Option<impl Series<T>>) -> Result<Option<T>> {
    extreme(series, Ordering::Greater)
}

#[inline]
fn extreme<T: Ordered>(series: Option<impl Series<T>>, better: Ordering) -> Result<Option<T>> {
    let mut values = series.into_iter().flatten().filter_map(Result::transpose);
    let Some(first) = values.next() else { return Ok(None) };
    let better_of = |best, next: T| Ok(if next.order(&best)? == better { next } else { best });
    values.try_fold(first?, |best, next| better_of(best, next?)).map(Some)
}

/// By Welford's method, which does not lose a small spread around a large mean.
pub fn var_p<T: Summand>(series: Option<impl Series<T>>) -> Result<Option<f64>> {
    let Some(series) = series else { return Ok(None) };
    let (mut count, mut mean, mut squares) = (0.0, 0.0, 0.0);
    for value in series {
        if let Some(number) = super::to::<f64>(&value?.into())? {
            count += 1.0;
            let distance = number - mean;
            mean += distance / count;
            squares += distance * (number - mean);
        }
    }
    squares.divide(count).map(Some)
}

pub fn stdev_p<T: Summand>(series: Option<impl Series<T>>) -> Result<Option<f64>> {
    Ok(var_p(series)?.map(f64::sqrt))
}
