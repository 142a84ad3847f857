//! Why a run on Temporal cannot be started, read or taken further.

use std::fmt::{self, Debug, Display};

use flow_runtime::{BoxError, RequestId};

use super::wire::MISFIT;

/// An error of a [`Client`](super::Client) or a [`Worker`](super::Worker).
#[derive(thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "`run` is always the run's id, and `problem` a phrase")]
pub enum Error {
    /// The namespace has no run with this id.
    #[error("there is no run `{run}`")]
    NotFound { run: String },
    /// The namespace has a run with this id already.
    #[error("there is a run `{run}` already")]
    Exists { run: String },
    /// The input is too large, or cannot be written as JSON.
    #[error("run `{run}` cannot be started: {problem}")]
    Input { run: String, problem: String },
    /// The run does not fit the workflow as a worker, or this client, has it. It is untouched.
    #[error("run `{run}` does not fit the workflow as it is now: {problem}")]
    Edited { run: String, problem: String },
    /// The answer is stale, repeated or of the wrong type. Nothing has changed.
    #[error("request {request} of run `{run}` {problem}")]
    Answer { run: String, request: RequestId, problem: String },
    /// A step of the run failed. The message names the executor or the action.
    #[error("run `{run}` failed: {message}")]
    Failed { run: String, message: String },
    /// The run was cancelled or terminated.
    #[error("run `{run}` was cancelled")]
    Cancelled { run: String },
    /// The server could not be reached, or it or the SDK refused something.
    #[error("Temporal failed: {0}")]
    Temporal(#[source] BoxError),
}

impl Error {
    pub(super) fn temporal(error: impl Into<BoxError>) -> Self {
        Self::Temporal(error.into())
    }

    pub(super) fn edited(run: &str, message: &str) -> Self {
        let problem = message.split_once(MISFIT).map_or(message, |(_, problem)| problem);
        Self::Edited { run: run.to_owned(), problem: problem.to_owned() }
    }
}

// `main` and `unwrap` print an error's `Debug`, so that is the sentence too.
impl Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}
