//! `retry`, `timeout` and `onError`.

use std::error::Error;
use std::fmt::{self, Debug, Display};
use std::iter;
use std::time::Duration;

use flow_fx::Host;
use serde::{Deserialize, Serialize};

use crate::{BoxError, Cause, RunError};

/// What the file says of an executor's or an action's attempts.
#[derive(Clone, Copy, Debug)]
pub struct Policy {
    /// The most that are made.
    pub attempts: u32,
    /// The longest wait before the second. It doubles for each that follows.
    pub backoff: Duration,
    /// It doubles no further than this.
    pub max_backoff: Duration,
    /// For each attempt, or for the answer to a request.
    pub timeout: Option<Duration>,
}

impl Policy {
    /// With its times in milliseconds, and a `timeout` of 0 for none.
    pub const fn new(attempts: u32, backoff: u64, max_backoff: u64, timeout: u64) -> Self {
        Self {
            attempts,
            backoff: Duration::from_millis(backoff),
            max_backoff: Duration::from_millis(max_backoff),
            timeout: if timeout == 0 { None } else { Some(Duration::from_millis(timeout)) },
        }
    }

    /// Cancels `attempt` if it takes too long.
    pub(crate) async fn limit<T>(&self, attempt: impl Future<Output = T>) -> Result<T, TimedOut> {
        match self.timeout {
            Some(after) => {
                tokio::time::timeout(after, attempt).await.map_err(|_| TimedOut { after })
            }
            None => Ok(attempt.await),
        }
    }

    /// How long to wait once `attempts` have failed, the last with `error`. `None` to give up.
    ///
    /// It is between half and all of the back-off, so that runs which failed together drift apart.
    pub(crate) fn delay(
        &self,
        attempts: u32,
        error: &BoxError,
        host: &dyn Host,
    ) -> Option<Duration> {
        if attempts >= self.attempts || is_final(error) {
            return None;
        }
        let longest = self.backoff.saturating_mul(2_u32.saturating_pow(attempts - 1));
        let share = 0.5 + host.random() as f64 / u64::MAX as f64 / 2.0;
        Some(longest.min(self.max_backoff).mul_f64(share))
    }
}

fn chain(error: &BoxError) -> impl Iterator<Item = &(dyn Error + 'static)> {
    iter::successors(Some(&**error as &dyn Error), |&error| error.source())
}

/// Whether another attempt is pointless. A sub-workflow that panicked or broke a rule would do so again.
pub(crate) fn is_final(error: &BoxError) -> bool {
    let is_broken = |run: &RunError| !matches!(run.cause(), Cause::Handler(_));
    chain(error).any(|it| it.is::<Permanent>() || it.downcast_ref().is_some_and(is_broken))
}

/// Marks an error as not worth retrying: `return Err(permanent("the card is declined"))`.
///
/// An `onError` still applies.
pub fn permanent(error: impl Into<BoxError>) -> BoxError {
    Box::new(Permanent(error.into()))
}

struct Permanent(BoxError);

impl Display for Permanent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.0, f)
    }
}

impl Debug for Permanent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Debug::fmt(&self.0, f)
    }
}

impl Error for Permanent {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        Some(&*self.0)
    }
}

/// The error of an attempt, or of a request, that reached its `timeout`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TimedOut {
    /// That `timeout`.
    pub after: Duration,
}

impl Display for TimedOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "it timed out after {:?}", self.after)
    }
}

impl Error for TimedOut {}

/// What the executor that an `onError` names is sent.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Failure {
    /// The name of the executor that failed.
    pub executor: String,
    /// The text of its last error.
    pub message: String,
    /// How many attempts it made.
    pub attempts: u32,
    /// Whether the last of them reached a `timeout`.
    pub timed_out: bool,
}

impl Failure {
    pub(crate) fn new(executor: &str, error: &BoxError, attempts: u32) -> Self {
        let timed_out = chain(error).any(|error| error.is::<TimedOut>());
        Self { executor: executor.to_owned(), message: error.to_string(), attempts, timed_out }
    }
}
