//! `schedule: eager`: invocations that start before their superstep does.
//!
//! The core still takes every superstep in lockstep. When an invocation ends while its siblings go
//! on, a copy of each message that it has sent to a free executor is handled at once. Once that
//! message's superstep comes, the result takes the place of the invocation. So what is committed,
//! and in which order, cannot differ.

use std::collections::BTreeMap;
use std::future::poll_fn;
use std::mem;
use std::pin::pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Poll;

use futures_util::stream::{FuturesUnordered, StreamExt};
use tokio::sync::oneshot;

use super::invocation::{Done, Stage};
use super::surroundings::Surroundings;
use super::{run_until_idle, superstep_limit};
use crate::superstep::Run;
use crate::{Bind, Graph, RunError};

/// The invocations that run ahead.
pub(crate) struct Ahead<G: Graph> {
    plans: Mutex<Plans<G>>,
    /// For each executor. It handles one message at a time, whichever supersteps they belong to.
    lanes: Vec<tokio::sync::Mutex<()>>,
}

struct Plans<G: Graph> {
    /// Those that have yet to be polled.
    new: Vec<Job<G>>,
    /// By superstep and executor, then by ordinal. One that has not been started leaves a gap, after
    /// which no other is, since they could then end out of order.
    results: BTreeMap<(u64, usize), Results<G>>,
    has_failed: bool,
}

struct Results<G: Graph> {
    started: Vec<Option<oneshot::Receiver<Done<G>>>>,
    has_gap: bool,
}

struct Job<G: Graph> {
    message: G::Message,
    step: u64,
    ordinal: usize,
    state: Arc<G::State>,
    result: oneshot::Sender<Done<G>>,
}

pub(super) async fn drive<G: Bind<A>, A: Sync>(
    app: &A,
    run: Run<G>,
    around: Surroundings<'_, G>,
) -> Result<Run<G>, RunError> {
    let plans = Mutex::new(Plans { new: Vec::new(), results: BTreeMap::new(), has_failed: false });
    let ahead = Ahead { plans, lanes: G::EXECUTORS.iter().map(|_| Default::default()).collect() };
    let around = around.with_ahead(&ahead);
    let (mut steps, mut jobs) = (pin!(run_until_idle(app, run, around)), FuturesUnordered::new());
    let mut ended = None;
    poll_fn(|cx| {
        if ended.is_none()
            && let Poll::Ready(end) = steps.as_mut().poll(cx)
        {
            (ended, ahead.plans().has_failed) = (Some(end), true);
        }
        loop {
            let new = mem::take(&mut ahead.plans().new);
            jobs.extend(new.into_iter().map(|job| ahead.run(app, &around, job)));
            // A run that has failed waits for what is under way, as a superstep does for its siblings.
            if !matches!(jobs.poll_next_unpin(cx), Poll::Ready(Some(()))) {
                return ended.take_if(|_| jobs.is_empty()).map_or(Poll::Pending, Poll::Ready);
            }
        }
    })
    .await
}

impl<G: Graph> Plans<G> {
    fn claim(
        &mut self,
        step: u64,
        executor: usize,
        ordinal: usize,
    ) -> Option<oneshot::Receiver<Done<G>>> {
        while let Some(past) = self.results.first_entry().filter(|first| first.key().0 < step) {
            past.remove();
        }
        self.results.get_mut(&(step, executor))?.started.get_mut(ordinal)?.take()
    }
}

impl<G: Graph> Ahead<G> {
    fn plans(&self) -> MutexGuard<'_, Plans<G>> {
        self.plans.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// An invocation whose superstep has come.
    pub(super) async fn invoke<A: Sync>(
        &self,
        stage: &Stage<'_, G, A>,
        message: G::Message,
        private: Option<G::Private>,
        ordinal: usize,
    ) -> Done<G>
    where
        G: Bind<A>,
    {
        let executor = G::target(&message);
        let started = self.plans().claim(stage.step, executor, ordinal);
        if let Some(started) = started
            && let Ok(done) = started.await
        {
            return done;
        }
        let _lane =
            if G::runs_ahead(executor) { Some(self.lanes[executor].lock().await) } else { None };
        let done = stage.perform(message, private, ordinal).await;
        self.plan(stage, &done);
        done
    }

    async fn run<A: Sync>(&self, app: &A, around: &Surroundings<'_, G>, job: Job<G>)
    where
        G: Bind<A>,
    {
        let Job { message, step, ordinal, state, result } = job;
        let _lane = self.lanes[G::target(&message)].lock().await;
        // If its superstep does come, the message is handled then.
        if self.plans().has_failed {
            return;
        }
        let stage = Stage {
            snapshot: state.clone().into(),
            ..Stage::new(app, around, &state, step, false)
        };
        let done = stage.perform(message, None, ordinal).await;
        self.plan(&stage, &done);
        _ = result.send(done);
    }

    /// Starts what can follow from `done`.
    fn plan<A: Sync>(&self, stage: &Stage<'_, G, A>, done: &Done<G>)
    where
        G: Bind<A>,
    {
        let (mut plans, step) = (self.plans(), stage.step + 1);
        plans.has_failed |= done.ending.1.is_err() || done.frame.is_failing();
        if plans.has_failed || stage.is_lone || step > superstep_limit(stage.around) {
            return;
        }
        for sent in done.frame.messages.iter().filter(|&sent| G::runs_ahead(G::target(sent))) {
            let fresh = || Results { started: Vec::new(), has_gap: false };
            let results = plans.results.entry((step, G::target(sent))).or_insert_with(fresh);
            let Some(message) = G::copy_message(sent).filter(|_| !results.has_gap) else {
                results.has_gap = true;
                continue;
            };
            let ((result, receiver), ordinal) = (oneshot::channel(), results.started.len());
            results.started.push(Some(receiver));
            plans.new.push(Job { message, step, ordinal, state: stage.snapshot(), result });
        }
    }
}
