//! The parts of values that no text of theirs shows, for the runtime to store.

use crate::error::{Fault, Kind};
use crate::{Date, DateTime, Error, Result, Time, Value};

/// The units of 100 ns from the start of 30 December 1899 to a date or a time.
pub fn ticks(moment: impl Into<DateTime>) -> i64 {
    moment.into().ticks()
}

/// The date with these [`ticks`].
pub fn date(ticks: i64) -> Result<Value> {
    DateTime::from_ticks(ticks.into()).map(Date).map(Value::Date)
}

/// The time with these [`ticks`].
pub fn time(ticks: i64) -> Result<Value> {
    DateTime::from_ticks(ticks.into()).map(Time).map(Value::Time)
}

/// The date and time with these [`ticks`].
pub fn date_time(ticks: i64) -> Result<Value> {
    DateTime::from_ticks(ticks.into()).map(Value::DateTime)
}

/// The kind and the message of each row of an error's `AllErrors`.
pub fn faults(error: &Error) -> Vec<(i32, &str)> {
    error.faults().iter().map(|fault| (fault.kind.0, fault.message.as_str())).collect()
}

/// The error with these [`faults`].
pub fn error(faults: Vec<(i32, String)>) -> Value {
    let fault =
        |(kind, message): (i32, String)| Fault { kind: Kind(kind), message: message.into() };
    Value::Error(Error::from_faults(faults.into_iter().map(fault).collect()))
}
