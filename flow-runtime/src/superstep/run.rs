//! One run between supersteps, and the commit that takes it from one to the next.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::frame::{Effect, Effects, Frame, PrivateStates};
use super::route::Router;
use super::state::{Writer, Written};
use super::step::Step;
use crate::error::panic_message;
use crate::request::Pending;
use crate::{Bind, Cause, Graph, RequestId, RunError};

/// All that a run consists of.
pub struct Run<G: Graph> {
    /// The last superstep that began.
    step: u64,
    router: Router<G>,
    state: G::State,
    private: PrivateStates<G>,
    /// Messages that wait for the host's answer.
    parked: Vec<G::Message>,
    requests_made: u64,
    written: Written,
}

impl<G: Graph> Run<G> {
    #[inline]
    pub(crate) fn new(input: G::Input) -> Self {
        let (message, state) = G::start(input);
        Self {
            step: 0,
            router: Router::new(message),
            state,
            private: PrivateStates::new(),
            parked: Vec::new(),
            requests_made: 0,
            written: Written::new(),
        }
    }

    pub(crate) fn step(&self) -> u64 {
        self.step
    }

    pub(crate) fn state(&self) -> &G::State {
        &self.state
    }

    pub(crate) fn into_state(self) -> G::State {
        self.state
    }

    /// The committed outputs that nobody has taken yet.
    pub(crate) fn outputs(&mut self) -> &mut Vec<G::Output> {
        &mut self.router.outputs
    }

    pub(crate) fn is_waiting(&self) -> bool {
        !self.parked.is_empty()
    }

    /// Begins a superstep, or returns `false` if the run is complete or can only wait.
    #[inline]
    pub(crate) fn begin_step(&mut self) -> Result<bool, RunError> {
        if self.router.inbox.is_empty() || self.step >= G::MAX_STEPS {
            return self.check_stop().map(|()| false);
        }
        self.step += 1;
        Ok(true)
    }

    fn check_stop(&self) -> Result<(), RunError> {
        if let Some(due) = self.router.inbox.iter().map(G::target).min() {
            return Err(self.error(due, Cause::StepLimit));
        }
        // An answer may yet fill a barrier.
        if self.is_waiting() {
            return Ok(());
        }
        G::check_barriers(&self.router.barriers).map_err(|unfilled| {
            self.error(unfilled.target, Cause::BarrierUnfilled { missing: unfilled.missing })
        })
    }

    /// The invocations of the superstep that just began, and the state that they read.
    pub(crate) fn invocations(&mut self) -> (Step<'_, G>, &G::State) {
        (Step::new(&mut self.router.inbox, &mut self.private), &self.state)
    }

    /// The superstep's message, if it has just one, with `frame` made ready for it.
    ///
    /// Such a step has nothing to order, so it can do without a [`Step`] and its allocations.
    #[inline]
    pub(crate) fn lone_invocation(&mut self, frame: &mut Frame<G>) -> Option<G::Message> {
        if self.router.inbox.len() != 1 {
            return None;
        }
        let message = self.router.inbox.pop()?;
        self.private.lend(G::target(&message), frame);
        Some(message)
    }

    /// Ends a superstep that began with [`lone_invocation`](Self::lone_invocation).
    #[inline]
    pub(crate) fn commit_lone<A>(
        &mut self,
        app: &A,
        frame: &mut Frame<G>,
        result: Result<Option<G::Sent>, Cause>,
    ) -> Result<(), RunError>
    where
        G: Bind<A>,
    {
        let returned = result.map_err(|cause| self.error(frame.executor, cause))?;
        self.private.take_back(frame);
        if !frame.effects.is_empty() {
            self.commit(app, &mut frame.effects)?;
        }
        returned.map_or(Ok(()), |sent| self.route(app, frame.executor, sent))
    }

    /// Ends a superstep: applies its writes, then routes its messages, and empties `effects`.
    pub(crate) fn commit<A>(&mut self, app: &A, effects: &mut Effects<G>) -> Result<(), RunError>
    where
        G: Bind<A>,
    {
        self.written.clear();
        let writes = effects.extract_if(.., |(_, effect)| matches!(effect, Effect::Write(_)));
        writes.into_iter().try_for_each(|(executor, effect)| self.apply(app, executor, effect))?;
        effects.drain(..).try_for_each(|(executor, effect)| self.apply(app, executor, effect))
    }

    #[inline]
    fn apply<A>(&mut self, app: &A, executor: usize, effect: Effect<G>) -> Result<(), RunError>
    where
        G: Bind<A>,
    {
        match effect {
            Effect::Send(sent) => self.route(app, executor, sent),
            Effect::Write(write) => {
                let writer = Writer::new(&mut self.state, &mut self.written, executor);
                let applied = guarded(|| G::write(app, write, writer)).flatten();
                applied.map_err(|cause| self.error(executor, cause))
            }
            Effect::Park(message) => {
                self.parked.push(message);
                Ok(())
            }
        }
    }

    #[inline]
    fn route<A>(&mut self, app: &A, executor: usize, sent: G::Sent) -> Result<(), RunError>
    where
        G: Bind<A>,
    {
        guarded(|| G::route(app, sent, &mut self.router))
            .map_err(|cause| self.error(executor, cause))
    }

    #[cold]
    fn error(&self, executor: usize, cause: Cause) -> RunError {
        RunError::new(&G::EXECUTORS[executor], self.step, cause)
    }
}

/// Requests.
impl<G: Graph> Run<G> {
    /// How many messages are parked. Those of a later commit come after them.
    pub(crate) fn parked_count(&self) -> usize {
        self.parked.len()
    }

    /// Gives an id to each request that has none, among the messages parked from position `first`.
    pub(crate) fn number_requests(
        &mut self,
        first: usize,
        mut announce: impl FnMut(RequestId, &G::Request<'_>),
    ) {
        for message in &mut self.parked[first..] {
            G::requests(message, &mut |mut request| {
                if request.ticket().id.is_none() {
                    self.requests_made += 1;
                    let id = *request.ticket().id.insert(RequestId(self.requests_made));
                    announce(id, &request);
                }
            });
        }
    }

    pub(crate) fn visit_requests<'a>(&'a mut self, visit: &mut dyn FnMut(G::Request<'a>)) {
        self.parked.iter_mut().for_each(|message| G::requests(message, visit));
    }

    pub(crate) fn open_requests(&mut self) -> Vec<G::Request<'_>> {
        let mut open = Vec::new();
        self.visit_requests(&mut |mut request| {
            if !request.ticket().is_answered {
                open.push((request.ticket().id, request));
            }
        });
        open.sort_unstable_by_key(|&(id, _)| id);
        open.into_iter().map(|(_, request)| request).collect()
    }

    /// Queues the parked messages that have been given an answer.
    pub(crate) fn wake(mut self) -> Self {
        self.router.inbox.extend(self.parked.extract_if(.., |message| {
            let mut is_answered = false;
            G::requests(message, &mut |mut request| is_answered |= request.ticket().is_answered);
            is_answered
        }));
        self
    }
}

/// Calls the application's synchronous code. After a panic the run fails and is dropped, so nothing
/// sees what was left half done.
#[inline]
fn guarded<T>(call: impl FnOnce() -> T) -> Result<T, Cause> {
    catch_unwind(AssertUnwindSafe(call)).map_err(|panic| Cause::CommitPanic(panic_message(panic)))
}
