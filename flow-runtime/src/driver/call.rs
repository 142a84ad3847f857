//! One invocation, for each kind of executor.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::Pin;
use std::task::{self, Poll};

use pin_project_lite::pin_project;

use super::observe::{Forward, Observers, Watch};
use crate::error::panic_message;
use crate::request::Port;
use crate::superstep::{Effect, Frame, Run};
use crate::{Bind, Cause, Context, Event, Executor, Graph, Handle, Result};

/// How an invocation ends: with the message that it returns, if it returns one.
pub type Invoked<G> = Result<Option<<G as Graph>::Sent>>;

/// What the invocations of one superstep share.
pub(crate) struct Scope<'a, G: Graph> {
    pub(crate) state: &'a G::State,
    pub(crate) step: u64,
    pub(super) observers: &'a Observers<'a, G>,
}

/// An invocation about to be made. Generated code picks the method that fits the executor.
pub struct Call<'a, G: Graph> {
    pub(crate) scope: &'a Scope<'a, G>,
    pub(crate) frame: &'a mut Frame<G>,
}

impl<G: Graph> Call<'_, G> {
    /// A handler with `output`.
    #[inline]
    pub async fn returning<E: Executor<Graph = G>>(
        self,
        app: &impl Handle<E>,
        _executor: E,
        input: E::Input,
        sent: impl FnOnce(E::Output) -> G::Sent,
    ) -> Invoked<G> {
        app.handle(input, &mut Context(self)).await.map(sent).map(Some)
    }

    /// A handler with `sends`.
    #[inline]
    pub async fn sending<E: Executor<Graph = G, Output = ()>>(
        self,
        app: &impl Handle<E>,
        _executor: E,
        input: E::Input,
    ) -> Invoked<G> {
        app.handle(input, &mut Context(self)).await.map(|()| None)
    }

    /// A request port. It parks a new request, and sends on the answer of one that comes back.
    pub fn asking<Q, R>(
        self,
        mut port: Port<Q, R>,
        parked: fn(Port<Q, R>) -> G::Message,
        sent: fn(R) -> G::Sent,
    ) -> Invoked<G> {
        let answer = port.answer.take();
        if answer.is_none() {
            self.frame.record(Effect::Park(parked(port)));
        }
        Ok(answer.map(sent))
    }

    /// A sub-workflow. It runs as far as it can, sends its outputs, and is parked if it waits.
    pub async fn nesting<C: Bind<A>, A: Sync>(
        self,
        app: &A,
        inner: SubRun<C>,
        parked: fn(SubRun<C>) -> G::Message,
        sent: fn(C::Output) -> G::Sent,
        event: fn(Event<C>) -> G::SubEvent,
    ) -> Invoked<G> {
        // Each inner run counts its own invocations, so many short ones would never yield.
        tokio::task::coop::consume_budget().await;
        let forward = self.scope.observers.watch.map(|outer| Forward { outer, event });
        let observers = Observers::nested(forward.as_ref().map(|forward| forward as &dyn Watch<C>));
        let mut run = super::drive(app, inner.into_run(), observers).await?;
        for output in run.outputs().drain(..) {
            self.frame.record(Effect::Send(sent(output)));
        }
        if run.is_waiting() {
            self.frame.record(Effect::Park(parked(SubRun::Waiting(Box::new(run)))));
        }
        Ok(None)
    }
}

/// A message to a sub-workflow.
pub enum SubRun<C: Graph> {
    /// The input of a new run.
    New(C::Input),
    /// A run that asked the host something.
    Waiting(Box<Run<C>>),
}

impl<C: Graph> SubRun<C> {
    /// Visits the requests that it waits on.
    pub fn requests<'a>(&'a mut self, visit: &mut dyn FnMut(C::Request<'a>)) {
        if let Self::Waiting(run) = self {
            run.visit_requests(visit);
        }
    }

    fn into_run(self) -> Run<C> {
        match self {
            Self::New(input) => Run::new(input),
            Self::Waiting(run) => run.wake(),
        }
    }
}

/// Hands `message` to its executor.
#[inline]
pub(super) fn invoke<G: Bind<A>, A>(
    app: &A,
    message: G::Message,
    call: Call<'_, G>,
) -> impl Future<Output = Result<Option<G::Sent>, Cause>> + Send {
    Guarded { invocation: G::invoke(app, message, call) }
}

pin_project! {
    /// Turns a panic into a failure. The run is then dropped, so it never sees half-done work.
    struct Guarded<F> {
        #[pin]
        invocation: F,
    }
}

impl<T, F: Future<Output = Result<T>>> Future for Guarded<F> {
    type Output = Result<T, Cause>;

    #[inline]
    fn poll(self: Pin<&mut Self>, cx: &mut task::Context<'_>) -> Poll<Self::Output> {
        match catch_unwind(AssertUnwindSafe(|| self.project().invocation.poll(cx))) {
            Ok(poll) => poll.map_err(Cause::Handler),
            Err(panic) => Poll::Ready(Err(Cause::Panic(panic_message(panic)))),
        }
    }
}
