//! Dates and times.
//!
//! As in Excel, all three types lie on one line that starts at midnight on 1899-12-30, and they
//! differ only in which part they show. They count ticks of 100 ns and know no time zone.

use std::fmt;
use std::time::{SystemTime, UNIX_EPOCH};

use jiff::{SignedDuration, civil};

use crate::{Error, Result};

pub(crate) const TICKS_PER_SECOND: i64 = 10_000_000;
pub(crate) const TICKS_PER_MILLISECOND: i64 = TICKS_PER_SECOND / 1000;
pub(crate) const TICKS_PER_MINUTE: i64 = 60 * TICKS_PER_SECOND;
pub(crate) const TICKS_PER_HOUR: i64 = 60 * TICKS_PER_MINUTE;
pub(crate) const TICKS_PER_DAY: i64 = 24 * TICKS_PER_HOUR;
const NANOS_PER_TICK: i64 = 100;

/// `jiff` reaches the end of the year 9999 from here, but not from day zero.
const CIVIL_EPOCH: civil::DateTime = civil::datetime(1970, 1, 1, 0, 0, 0, 0);
const UNIX_EPOCH_TICKS: i64 = 25_569 * TICKS_PER_DAY;
/// The first tick of the year 1, and the last of the year 9999.
const MIN_TICKS: i64 = -693_593 * TICKS_PER_DAY;
const MAX_TICKS: i64 = 2_958_466 * TICKS_PER_DAY - 1;

/// A day and a time of day in the years 1 to 9999. Displays as `2024-03-09T14:05:00.000`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct DateTime(i64);

/// A day. Displays as `2024-03-09`.
///
/// Adding part of a day to a date is remembered though not shown, so two half days make a whole.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Date(pub(crate) DateTime);

/// The time since midnight, which sums may take past 24 hours. Displays as `14:05:00.000`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Time(pub(crate) DateTime);

impl DateTime {
    /// The moment in UTC that lies `millis` after the start of 1970, kept to the years 1 to 9999.
    pub fn from_unix_millis(millis: i64) -> Self {
        let ticks = millis.saturating_mul(TICKS_PER_MILLISECOND);
        Self(ticks.saturating_add(UNIX_EPOCH_TICKS).clamp(MIN_TICKS, MAX_TICKS))
    }

    /// The whole milliseconds since the start of 1970.
    pub fn unix_millis(self) -> i64 {
        (self.0 - UNIX_EPOCH_TICKS).div_euclid(TICKS_PER_MILLISECOND)
    }

    /// The day, without the time.
    pub fn date(self) -> Date {
        Date(Self(self.0 - self.time().0.0))
    }

    /// The time, without the day.
    pub fn time(self) -> Time {
        Time(Self(self.0.rem_euclid(TICKS_PER_DAY)))
    }

    pub(crate) fn from_ticks(ticks: i128) -> Result<Self> {
        match i64::try_from(ticks) {
            Ok(ticks @ MIN_TICKS..=MAX_TICKS) => Ok(Self(ticks)),
            _ => Err(Self::out_of_range()),
        }
    }

    pub(crate) fn out_of_range() -> Error {
        Error::invalid("the date is outside the years 1 to 9999")
    }

    pub(crate) fn ticks(self) -> i64 {
        self.0
    }

    /// The days since day zero, which is the number that a date stands for.
    pub(crate) fn days(self) -> f64 {
        self.0 as f64 / TICKS_PER_DAY as f64
    }

    /// The moment that lies `count` units of so many ticks later.
    pub(crate) fn plus(self, count: f64, unit: i64) -> Result<Self> {
        // Apart, so that the whole units lose no precision.
        let whole = (count as i128).saturating_mul(unit.into());
        let part = (count.fract() * unit as f64).round() as i64;
        Self::from_ticks(whole.saturating_add((self.0 + part).into()))
    }

    pub(crate) fn from_civil(moment: civil::DateTime) -> Result<Self> {
        let nanos = moment.duration_since(CIVIL_EPOCH).as_nanos();
        Self::from_ticks(nanos.div_euclid(NANOS_PER_TICK.into()) + i128::from(UNIX_EPOCH_TICKS))
    }

    pub(crate) fn civil(self) -> civil::DateTime {
        let ticks = self.0 - UNIX_EPOCH_TICKS;
        let nanos = ticks % TICKS_PER_SECOND * NANOS_PER_TICK;
        CIVIL_EPOCH.saturating_add(SignedDuration::new(ticks / TICKS_PER_SECOND, nanos as i32))
    }
}

impl From<SystemTime> for DateTime {
    fn from(time: SystemTime) -> Self {
        let millis = |span: std::time::Duration| span.as_millis().try_into().unwrap_or(i64::MAX);
        Self::from_unix_millis(match time.duration_since(UNIX_EPOCH) {
            Ok(after) => millis(after),
            Err(before) => -millis(before.duration()),
        })
    }
}

impl From<Date> for DateTime {
    fn from(date: Date) -> Self {
        date.0
    }
}

impl From<Time> for DateTime {
    fn from(time: Time) -> Self {
        time.0
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let day = self.0.civil();
        write!(f, "{:04}-{:02}-{:02}", day.year(), day.month(), day.day())
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let time = self.0.civil();
        let (hour, minute, second) = (time.hour(), time.minute(), time.second());
        write!(f, "{hour:02}:{minute:02}:{second:02}.{:03}", time.millisecond())
    }
}

impl fmt::Display for DateTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}T{}", self.date(), self.time())
    }
}

macro_rules! debug_as_display {
    ($($moment:ty),*) => {$(
        impl fmt::Debug for $moment {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }
    )*};
}

debug_as_display!(Date, Time, DateTime);
