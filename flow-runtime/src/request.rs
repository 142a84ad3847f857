//! Requests to the host, and their answers.

use std::convert::Infallible;
use std::fmt::{self, Display};
use std::time::{Duration, SystemTime};

use flow_fx::Host;
use serde::{Deserialize, Serialize};

use crate::TimedOut;
use crate::settings::now;

/// Tells apart the requests of one run. They are numbered from 1 in commit order.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct RequestId(pub u64);

impl Display for RequestId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.0, f)
    }
}

/// A request that asks a `Q` and takes an `R` for its answer.
pub struct Ask<'a, Q, R>(&'a mut Port<Q, R>);

impl<Q, R> Ask<'_, Q, R> {
    /// The id that the run's `Requested` event gave.
    pub fn id(&self) -> RequestId {
        self.0.ticket.id.unwrap_or_default()
    }

    /// The message that reached the port.
    pub fn message(&self) -> &Q {
        &self.0.question
    }

    /// When it times out, if its port or action has a `timeout`.
    pub fn deadline(&self) -> Option<SystemTime> {
        self.0.ticket.deadline()
    }

    /// Gives the answer, which the port sends on when the run is resumed.
    pub fn answer(self, answer: R) {
        self.0.answer = Some(answer);
        self.0.ticket.is_answered = true;
    }

    #[doc(hidden)]
    pub fn ticket(&mut self) -> &mut Ticket {
        &mut self.0.ticket
    }
}

impl<Q: fmt::Debug, R> fmt::Debug for Ask<'_, Q, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ask").field("id", &self.id()).field("message", self.message()).finish()
    }
}

/// A message to a request port. It stays parked in the run until it has an answer.
pub struct Port<Q, R> {
    pub(crate) ticket: Ticket,
    pub(crate) question: Q,
    pub(crate) answer: Option<R>,
}

impl<Q, R> Port<Q, R> {
    /// A request that is neither numbered nor answered.
    pub fn new(question: Q) -> Self {
        Self { ticket: Ticket::default(), question, answer: None }
    }

    /// The host's view of it.
    pub fn ask(&mut self) -> Ask<'_, Q, R> {
        Ask(self)
    }

    /// Starts the time that the host has to answer.
    pub(crate) fn limit(&mut self, timeout: Option<Duration>, host: &dyn Host) {
        self.ticket.limit =
            timeout.map(|after| Box::new(Limit { after, until: now(host) + after }));
    }

    /// `None` if it has yet to be asked.
    pub(crate) fn take_answer(&mut self) -> Result<Option<R>, TimedOut> {
        match (self.answer.take(), &self.ticket.limit) {
            (None, Some(limit)) if self.ticket.is_answered => Err(TimedOut { after: limit.after }),
            (answer, _) => Ok(answer),
        }
    }
}

/// What the runtime knows of a request without knowing its types.
#[derive(Default)]
pub struct Ticket {
    /// Given by the outermost run, so that ids are unique across sub-workflows.
    pub(crate) id: Option<RequestId>,
    /// It has an answer, or has timed out.
    pub(crate) is_answered: bool,
    pub(crate) limit: Option<Box<Limit>>,
}

pub(crate) struct Limit {
    pub(crate) after: Duration,
    pub(crate) until: SystemTime,
}

impl Ticket {
    pub(crate) fn deadline(&self) -> Option<SystemTime> {
        self.limit.as_ref().map(|limit| limit.until)
    }

    pub(crate) fn expire(&mut self, now: &dyn Fn() -> SystemTime) {
        self.is_answered |= self.deadline().is_some_and(|deadline| deadline <= now());
    }
}

/// A generated enum of [`Ask`]s.
pub trait Pending {
    /// The matching enum of owned questions.
    type Question;

    /// The ticket of the request inside.
    fn ticket(&mut self) -> &mut Ticket;

    /// `None` for a question that is not `Clone`.
    fn question(&self) -> Option<Self::Question>;
}

/// The requests of a workflow that has no port.
impl Pending for Infallible {
    type Question = Self;

    fn ticket(&mut self) -> &mut Ticket {
        match *self {}
    }

    fn question(&self) -> Option<Self> {
        match *self {}
    }
}
