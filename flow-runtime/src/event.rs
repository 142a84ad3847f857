//! What a watched run reports.

use std::time::Duration;

use crate::{ExecutorInfo, Graph, RequestId, RunError, Status, Usage};

/// Something that happened in a run.
///
/// *Committed* events come in the same order on every run with the same input, however long the
/// handlers take. *Live* events come as they happen. See [`is_committed`](Self::is_committed).
#[derive(Debug)]
#[non_exhaustive]
pub enum Event<G: Graph> {
    /// The run began, or went on after waiting.
    RunStarted,
    /// A superstep began.
    StepStarted {
        /// Its number, from 1.
        step: u64,
    },
    /// An executor was handed a message. Live.
    ExecutorInvoked {
        /// Which one.
        executor: &'static ExecutorInfo,
    },
    /// An agent has written a further part of its reply. Live.
    Delta {
        /// The executor or action that called it.
        executor: &'static ExecutorInfo,
        /// The new part.
        text: String,
    },
    /// A request to an agent's model has ended. Live.
    Usage {
        /// The executor or action that called the agent.
        executor: &'static ExecutorInfo,
        /// The tokens that it took.
        usage: Usage,
    },
    /// An attempt has failed, and `retry` will make another. Live.
    Retrying {
        /// The executor or action.
        executor: &'static ExecutorInfo,
        /// How many attempts it has made.
        attempts: u32,
        /// The text of the last one's error.
        error: String,
        /// How long it waits before the next.
        delay: Duration,
    },
    /// Something happened inside a sub-workflow. Live.
    SubWorkflow(G::SubEvent),
    /// An executor finished with a message.
    ExecutorCompleted {
        /// Which one.
        executor: &'static ExecutorInfo,
        /// Copies of what it returned or sent, except for messages that are not `Clone`.
        sent: Vec<G::Sent>,
    },
    /// An executor returned an error or panicked. The error says which. The run goes on if the
    /// executor has an `onError`.
    ExecutorFailed(RunError),
    /// An executor listed under `outputs` produced this.
    Output(G::Output),
    /// A request port asked the host. Answer it once the run is [`Status::Waiting`].
    Requested {
        /// The id that the request keeps until it is answered.
        id: RequestId,
        /// A copy of what it asks, unless that is not `Clone`.
        question: Option<G::Question>,
    },
    /// A superstep's results were committed.
    StepCompleted {
        /// Its number, from 1.
        step: u64,
    },
    /// The run completed, began to wait, or failed. This is always the last event.
    RunFinished(Result<Status<G>, RunError>),
}

impl<G: Graph> Event<G> {
    /// Whether this event's place among the committed ones is independent of timing.
    pub fn is_committed(&self) -> bool {
        !matches!(
            self,
            Self::ExecutorInvoked { .. }
                | Self::Delta { .. }
                | Self::Usage { .. }
                | Self::Retrying { .. }
                | Self::SubWorkflow(_)
        )
    }
}
