//! Why a stored run cannot be started, read or taken further.

use std::fmt::{self, Debug, Display};
use std::sync::Arc;

use crate::{BoxError, RequestId, RunError};

/// An error of a [`Store`](super::Store), or of a run that is kept in one.
#[derive(Clone)]
#[non_exhaustive]
#[allow(missing_docs, reason = "`run` is always the run's id, and `problem` a phrase")]
pub enum Error {
    /// The id is empty, longer than 255 bytes, or has a control character in it.
    InvalidId { run: String },
    /// The store has no run with this id.
    NotFound { run: String },
    /// The store has a run with this id already.
    Exists { run: String },
    /// Someone else owns the run.
    Busy { run: String },
    /// This process stalled, and someone else has taken the run over.
    LeaseLost { run: String },
    /// What is stored is not what was written.
    Damaged { run: String, problem: String },
    /// The run does not fit the workflow as it is now. It is untouched.
    Edited { run: String, problem: String },
    /// The answer is stale, repeated or of the wrong type. Nothing has changed.
    Answer { run: String, request: RequestId, problem: String },
    /// The run's history has no such entry, or that has been pruned.
    NoEntry { run: String, entry: u64 },
    /// The `Serialize` of one of the application's own types failed.
    Unstorable { run: String, problem: String },
    /// The database failed.
    Database(Arc<dyn std::error::Error + Send + Sync>),
    /// A step of the run failed.
    Failed(RunError),
}

impl Error {
    /// An [`Error::Database`].
    pub fn database(error: impl Into<BoxError>) -> Self {
        Self::Database(error.into().into())
    }
}

impl From<RunError> for Error {
    fn from(error: RunError) -> Self {
        Self::Failed(error)
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InvalidId { run } => write!(
                f,
                "{run:.300?} cannot be a run's id, which has 1 to 255 bytes and no control character"
            ),
            Self::NotFound { run } => write!(f, "there is no run `{run}`"),
            Self::Exists { run } => write!(f, "there is a run `{run}` already"),
            Self::Busy { run } => write!(f, "run `{run}` is busy: it has another owner"),
            Self::LeaseLost { run } => {
                write!(f, "run `{run}` has been taken over by another owner")
            }
            Self::Damaged { run, problem } => write!(f, "run `{run}` is damaged: {problem}"),
            Self::Edited { run, problem } => {
                write!(f, "run `{run}` does not fit the workflow as it is now: {problem}")
            }
            Self::Answer { run, request, problem } => {
                write!(f, "request {request} of run `{run}` {problem}")
            }
            Self::NoEntry { run, entry } => write!(f, "run `{run}` has no entry {entry}"),
            Self::Unstorable { run, problem } => {
                write!(f, "run `{run}` cannot be saved: {problem}")
            }
            Self::Database(error) => write!(f, "the store failed: {error}"),
            Self::Failed(error) => Display::fmt(error, f),
        }
    }
}

// `main` and `unwrap` print an error's `Debug`, so that is the sentence too.
impl Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::Database(error) => Some(&**error),
            Self::Failed(error) => error.source(),
            _ => None,
        }
    }
}
