//! Functions of dates and times.

use jiff::civil;

use super::to;
use crate::value::moment::{
    TICKS_PER_DAY, TICKS_PER_HOUR, TICKS_PER_MILLISECOND, TICKS_PER_MINUTE, TICKS_PER_SECOND,
};
use crate::{Date, DateTime, Decimal, Error, Host, Result, Text, Time, Value};

/// A month or day past its range rolls over, as in Excel.
pub fn date(year: f64, month: f64, day: f64) -> Result<Date> {
    let january = civil::Date::new(year as i16, 1, 1).map_err(|_| DateTime::out_of_range())?;
    let first = add_months(DateTime::from_civil(january.into())?, month.trunc() - 1.0)?;
    first.plus(day.trunc() - 1.0, TICKS_PER_DAY).map(Date)
}

pub fn time(hour: f64, minute: f64, second: f64, millisecond: Option<f64>) -> Result<Time> {
    add_clock(DateTime::default(), [hour, minute, second, millisecond.unwrap_or(0.0)]).map(Time)
}

pub fn date_time(
    year: f64,
    month: f64,
    day: f64,
    hour: f64,
    minute: f64,
    second: f64,
    millisecond: Option<f64>,
) -> Result<DateTime> {
    add_clock(date(year, month, day)?.0, [hour, minute, second, millisecond.unwrap_or(0.0)])
}

fn add_clock(start: DateTime, counts: [f64; 4]) -> Result<DateTime> {
    let units = [TICKS_PER_HOUR, TICKS_PER_MINUTE, TICKS_PER_SECOND, TICKS_PER_MILLISECOND];
    counts
        .into_iter()
        .zip(units)
        .try_fold(start, |sum, (count, unit)| sum.plus(count.trunc(), unit))
}

/// Stays on the same day of the month, or else its last.
fn add_months(moment: DateTime, months: f64) -> Result<DateTime> {
    let span = jiff::Span::new().try_months(months as i64);
    let moved = span.and_then(|span| moment.civil().checked_add(span));
    DateTime::from_civil(moved.map_err(|_| DateTime::out_of_range())?)
}

pub fn e_date(moment: DateTime, months: f64) -> Result<Date> {
    add_months(moment, months).map(DateTime::date)
}

pub fn eo_month(moment: DateTime, months: f64) -> Result<Date> {
    DateTime::from_civil(add_months(moment, months)?.civil().last_of_month()).map(DateTime::date)
}

macro_rules! parts {
    ($($name:ident, $of_blank:literal;)*) => {$(
        pub fn $name(moment: Option<DateTime>) -> Result<Decimal> {
            Ok(moment.map_or($of_blank, |moment| moment.civil().$name()).into())
        }
    )*};
}

// Blank is Excel's "January 0, 1900".
parts! {
    year, 1900;
    month, 1;
    day, 0;
    hour, 0;
    minute, 0;
    second, 0;
}

enum Unit {
    Ticks(i64),
    Months(i32),
}

impl Unit {
    /// From a member of `TimeUnit`.
    fn named(name: Option<&str>) -> Result<Self> {
        Ok(match name.unwrap_or_default() {
            "milliseconds" => Self::Ticks(TICKS_PER_MILLISECOND),
            "seconds" => Self::Ticks(TICKS_PER_SECOND),
            "minutes" => Self::Ticks(TICKS_PER_MINUTE),
            "hours" => Self::Ticks(TICKS_PER_HOUR),
            "days" | "" => Self::Ticks(TICKS_PER_DAY),
            "months" => Self::Months(1),
            "quarters" => Self::Months(3),
            "years" => Self::Months(12),
            other => return Err(Error::unreadable(other, "a `TimeUnit`")),
        })
    }
}

/// Gives the same kind of date or time as it is given.
pub fn date_add(start: &Value, count: f64, unit: Option<&str>) -> Result<Value> {
    let moment = to::<DateTime>(start)?.unwrap_or_default();
    let moved = match Unit::named(unit)? {
        Unit::Ticks(ticks) => moment.plus(count, ticks),
        Unit::Months(months) => add_months(moment, count.trunc() * f64::from(months)),
    };
    Ok(start.moved_to(moved?))
}

/// Counts the boundaries between the two, not the whole units.
pub fn date_diff(start: DateTime, end: DateTime, unit: Option<&str>) -> Result<Decimal> {
    let unit = Unit::named(unit)?;
    let period = |moment: DateTime| match unit {
        Unit::Ticks(ticks) => moment.ticks().div_euclid(ticks),
        Unit::Months(months) => {
            let day = moment.civil();
            ((i32::from(day.year()) * 12 + i32::from(day.month()) - 1) / months).into()
        }
    };
    Ok((period(end) - period(start)).into())
}

/// The number that `StartOfWeek.MondayZero` stands for.
const MONDAY_ZERO: i32 = 3;

/// The days since the start of the week, given a member of `StartOfWeek`.
fn days_into_week(day: civil::DateTime, start: i32) -> Result<i32> {
    let first = match start {
        1 => 0,
        2 | MONDAY_ZERO => 1,
        11..=17 => start - 10,
        _ => return Err(Error::invalid("expected a member of `StartOfWeek`")),
    };
    Ok((i32::from(day.weekday().to_sunday_zero_offset()) - first).rem_euclid(7))
}

pub fn weekday(moment: DateTime, start: Option<f64>) -> Result<Decimal> {
    let start = start.map_or(1, |start| start as i32);
    Ok((days_into_week(moment.civil(), start)? + i32::from(start != MONDAY_ZERO)).into())
}

pub fn week_num(moment: DateTime, start: Option<f64>) -> Result<Decimal> {
    // Blank arrives as zero.
    let start = start.filter(|&start| start != 0.0).map_or(1, |start| start as i32);
    if start == MONDAY_ZERO {
        return Err(Error::invalid("`WeekNum` does not take `StartOfWeek.MondayZero`"));
    }
    let day = moment.civil();
    let lead = days_into_week(day.first_of_year(), start)?;
    Ok(((i32::from(day.day_of_year()) - 1 + lead) / 7 + 1).into())
}

pub fn iso_week_num(moment: DateTime) -> Result<Decimal> {
    Ok(moment.civil().iso_week_date().week().into())
}

/// A date or time as it is, and anything else by way of its text.
fn read<T: super::Scalar>(
    value: &Value,
    language: Option<&str>,
    part: fn(DateTime) -> T,
) -> Result<Option<T>> {
    super::check_language(language.unwrap_or_default())?;
    match value.moment() {
        Some(moment) => Ok(Some(part(moment))),
        None => to(&super::coerce::<Text>(value)?),
    }
}

pub fn date_value(value: &Value, language: Option<&str>) -> Result<Option<Date>> {
    read(value, language, DateTime::date)
}

pub fn time_value(value: &Value, language: Option<&str>) -> Result<Option<Time>> {
    read(value, language, DateTime::time)
}

pub fn date_time_value(value: &Value, language: Option<&str>) -> Result<Option<DateTime>> {
    read(value, language, |moment| moment)
}

pub fn now(host: &dyn Host) -> Result<DateTime> {
    Ok(host.now())
}

pub fn today(host: &dyn Host) -> Result<Date> {
    Ok(host.now().date())
}

pub fn is_today(host: &dyn Host, moment: DateTime) -> Result<bool> {
    Ok(moment.date() == host.now().date())
}
