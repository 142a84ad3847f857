//! One invocation, for each kind of executor.

use std::ops::RangeBounds;
use std::pin::Pin;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::task::{self, Poll};

use pin_project_lite::pin_project;

use super::surroundings::Surroundings;
use crate::request::Port;
use crate::superstep::{Effect, Frame, Queue, Tag, Turn};
use crate::{Context, Executor, Graph, Handle, Result, Scene};

/// A row of invocations. Generated code takes each message and picks the method for its executor.
///
/// In each method, `edges` is the generated function that sends a message along the executor's edges.
pub struct Calls<'a, G: Graph> {
    pub(crate) turn: &'a mut Turn<G>,
    pub(super) state: &'a G::State,
    pub(crate) around: &'a Surroundings<'a, G>,
    /// Absent if the turn has no other executors to hand over.
    pub(super) handover: Option<&'a Handover<G>>,
}

impl<'a, G: Graph> Calls<'a, G> {
    #[inline]
    pub(super) fn scene<'s, A>(&self, app: &'s A) -> Scene<'s, G, A>
    where
        'a: 's,
    {
        Scene { app, state: self.state, settings: self.around.settings }
    }

    /// The position of the executor that is next.
    #[inline]
    pub fn due(&self) -> Option<usize> {
        self.turn.due()
    }

    /// Which item of an `each` the running invocation has.
    pub fn item(&self) -> Tag {
        self.turn.frame.item
    }

    /// The same calls, for a group of executors to make its share of.
    #[inline]
    pub fn reborrow(&mut self) -> Calls<'_, G> {
        Calls { turn: self.turn, ..*self }
    }

    /// The next message, if its executor is among `executors`.
    #[inline]
    pub fn next(&mut self, executors: impl RangeBounds<usize>) -> Option<G::Message> {
        self.turn.next(executors)
    }

    /// A handler with `output`.
    #[inline]
    pub async fn returning<E: Executor<Graph = G>, A: Handle<E>>(
        &mut self,
        app: &A,
        _executor: E,
        input: E::Input,
        edges: impl Fn(Scene<'_, G, A>, E::Output, &mut Frame<G>),
    ) -> Result<()> {
        let Turn { frame, queue, .. } = &mut *self.turn;
        let mut context = Context { frame, state: self.state, edges: None, key: None };
        let output =
            HandingOver { work: app.handle(input, &mut context), queue, to: &self.handover }
                .await?;
        edges(self.scene(app), output, &mut self.turn.frame);
        Ok(())
    }

    /// A handler with `sends`.
    #[inline]
    pub async fn sending<E: Executor<Graph = G, Output = ()>, A: Handle<E>>(
        &mut self,
        app: &A,
        _executor: E,
        input: E::Input,
        edges: impl Fn(Scene<'_, G, A>, E::Message, &mut Frame<G>) + Sync,
    ) -> Result<()> {
        let scene = self.scene(app);
        let Turn { frame, queue, .. } = &mut *self.turn;
        let edges = |message, frame: &mut Frame<G>| edges(scene, message, frame);
        let mut context = Context { frame, state: self.state, edges: Some(&edges), key: None };
        HandingOver { work: app.handle(input, &mut context), queue, to: &self.handover }.await
    }

    /// A request port. It parks a new request, and sends on the answer of one that comes back.
    pub fn asking<A, Q, R>(
        &mut self,
        app: &A,
        mut port: Port<Q, R>,
        parked: impl FnOnce(Port<Q, R>) -> G::Message,
        edges: fn(Scene<'_, G, A>, R, &mut Frame<G>),
    ) -> Result<()> {
        match port.take_answer()? {
            Some(answer) => edges(self.scene(app), answer, &mut self.turn.frame),
            None => {
                let terms = G::supervision(self.turn.queue.executor);
                port.limit(terms.and_then(|it| it.policy.timeout), self.around.settings.host());
                self.turn.frame.record(|| Effect::Park(parked(port)));
            }
        }
        Ok(())
    }
}

/// Where a turn that suspends leaves the executors that it has not started.
///
/// Turns are polled one at a time, so the lock is never contended. It is there to be `Sync`.
pub(super) struct Handover<G: Graph>(Mutex<Option<Queue<G>>>);

impl<G: Graph> Handover<G> {
    pub(super) fn new() -> Self {
        Self(Mutex::new(None))
    }

    pub(super) fn slot(&self) -> MutexGuard<'_, Option<Queue<G>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline(never)]
    fn take_rest_of(&self, queue: &mut Queue<G>) {
        if let Some(rest) = queue.split() {
            *self.slot() = Some(rest);
        }
    }
}

pin_project! {
    /// Awaits an executor's work. If that suspends, its siblings are handed over to go on without it.
    pub(super) struct HandingOver<'a, G: Graph, F> {
        #[pin]
        pub(super) work: F,
        pub(super) queue: &'a mut Queue<G>,
        pub(super) to: &'a Option<&'a Handover<G>>,
    }
}

impl<G: Graph, F: Future> Future for HandingOver<'_, G, F> {
    type Output = F::Output;

    #[inline]
    fn poll(self: Pin<&mut Self>, cx: &mut task::Context<'_>) -> Poll<F::Output> {
        let this = self.project();
        let poll = this.work.poll(cx);
        if poll.is_pending()
            && let Some(handover) = this.to
        {
            handover.take_rest_of(this.queue);
        }
        poll
    }
}
