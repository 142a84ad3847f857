//! How a call fails, in a form that can travel.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::policy::is_final;
use crate::{BoxError, Cause, TimedOut, permanent};

/// A longer message is cut, so that there is always room to send it.
const MAX_MESSAGE_BYTES: usize = 32 * 1024;

/// Why a job has no result.
#[derive(Debug)]
pub enum Setback {
    /// The attempt failed.
    Failed(Fault),
    /// Nothing was attempted, since the job does not fit the workflow as this process has it.
    Misfit(String),
}

/// The failure of an attempt.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fault {
    /// The text of the error.
    pub message: String,
    /// Which attempt it was, from 1.
    pub attempt: u32,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Kind {
    Passing,
    Permanent,
    TimedOut(Duration),
    Panic,
}

impl Fault {
    /// One that another attempt would meet again.
    pub fn permanent(message: String, attempt: u32) -> Self {
        Self::new(message, attempt, Kind::Permanent)
    }

    /// That of an attempt that reached its `timeout`.
    pub fn timed_out(after: Duration, attempt: u32) -> Self {
        Self::new(TimedOut { after }.to_string(), attempt, Kind::TimedOut(after))
    }

    /// Whether no `retry` applies to it.
    pub fn is_final(&self) -> bool {
        matches!(self.kind, Kind::Permanent | Kind::Panic)
    }

    fn new(mut message: String, attempt: u32, kind: Kind) -> Self {
        message.truncate(message.floor_char_boundary(MAX_MESSAGE_BYTES));
        Self { message, attempt, kind }
    }

    pub(crate) fn of(cause: Cause, attempt: u32) -> Self {
        match cause {
            Cause::Handler(error) if let Some(&TimedOut { after }) = error.downcast_ref() => {
                Self::timed_out(after, attempt)
            }
            Cause::Handler(error) if is_final(&error) => {
                Self::permanent(error.to_string(), attempt)
            }
            Cause::Handler(error) => Self::new(error.to_string(), attempt, Kind::Passing),
            Cause::Panic(message) => Self::new(message, attempt, Kind::Panic),
            other => Self::permanent(format!("{other:?}"), attempt),
        }
    }

    /// The error, or else the message of the panic.
    pub(crate) fn into_error(self) -> Result<BoxError, String> {
        match self.kind {
            Kind::Passing => Ok(self.message.into()),
            Kind::Permanent => Ok(permanent(self.message)),
            Kind::TimedOut(after) => Ok(TimedOut { after }.into()),
            Kind::Panic => Err(self.message),
        }
    }
}
