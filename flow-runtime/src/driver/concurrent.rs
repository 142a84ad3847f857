//! A superstep with any number of invocations, polled side by side.
//!
//! A *worker* takes the executors one after another. When one suspends, the worker stays with it
//! and hands the rest over to a new worker. So handlers that never suspend cost no allocation each,
//! and the workers' results, in the order in which they started, are in declaration order.

use std::future::poll_fn;
use std::pin::pin;
use std::task::Poll;

use futures_util::stream::{FuturesOrdered, StreamExt};

use super::call::{Calls, Handover};
use super::guard::invoke;
use super::surroundings::{Surroundings, ending};
use super::{Pace, observed};
use crate::superstep::{Frame, Run, Turn};
use crate::{Bind, Event, Graph, RunError};

/// Runs a superstep and commits it.
///
/// It waits for every executor, even after one fails, so that timing never decides which error is
/// reported or which siblings had their effects.
pub(super) async fn step<G: Bind<A>, A: Sync>(
    app: &A,
    run: &mut Run<G>,
    around: &Surroundings<'_, G>,
) -> Result<(), RunError> {
    let first = Work::new(run.begin_step());
    let (first, others) = {
        let crew =
            Crew { app, state: run.state(), step: run.step(), around, handover: Handover::new() };
        crew.work_side_by_side(first).await
    };
    let mut first_failure = None;
    for work in first.into_iter().chain(others) {
        let Work { turn, endings, failure } = *work;
        endings.into_iter().for_each(|event| around.emit(|| event));
        first_failure = first_failure.or(failure);
        run.gather(turn);
    }
    first_failure.map_or_else(|| run.commit(app), Err)
}

/// What the workers of one superstep share.
struct Crew<'a, G: Graph, A> {
    app: &'a A,
    state: &'a G::State,
    step: u64,
    around: &'a Surroundings<'a, G>,
    handover: Handover<G>,
}

/// What one worker does and did. It is boxed, since it passes through several queues.
struct Work<G: Graph> {
    turn: Turn<G>,
    /// How its invocations ended, held back to be told in declaration order.
    endings: Vec<Event<G>>,
    failure: Option<RunError>,
}

impl<G: Graph> Work<G> {
    fn new(turn: Turn<G>) -> Box<Self> {
        Box::new(Self { turn, endings: Vec::new(), failure: None })
    }
}

impl<G: Bind<A>, A: Sync> Crew<'_, G, A> {
    /// The first worker's work, and that of the others.
    async fn work_side_by_side(
        &self,
        first: Box<Work<G>>,
    ) -> (Option<Box<Work<G>>>, Vec<Box<Work<G>>>) {
        let mut first = pin!(self.worker(first));
        let mut others: Option<FuturesOrdered<_>> = None;
        let (mut first_work, mut other_work) = (None, Vec::new());
        poll_fn(|cx| {
            if first_work.is_none()
                && let Poll::Ready(work) = first.as_mut().poll(cx)
            {
                first_work = Some(work);
            }
            loop {
                match others.as_mut().map_or(Poll::Ready(None), |others| others.poll_next_unpin(cx))
                {
                    Poll::Ready(Some(work)) => other_work.push(work),
                    idle => {
                        // A worker can hand over and then finish, all within one poll of `others`.
                        let Some(rest) = self.handover.slot().take() else {
                            let is_done = idle.is_ready() && first_work.is_some();
                            return if is_done { Poll::Ready(()) } else { Poll::Pending };
                        };
                        let work = Work::new(Turn::new(Frame::new(self.step, 0), rest));
                        others.get_or_insert_default().push_back(self.worker(work));
                    }
                }
            }
        })
        .await;
        (first_work, other_work)
    }

    async fn worker(&self, mut work: Box<Work<G>>) -> Box<Work<G>> {
        let Self { app, state, step, around, handover } = self;
        let Work { turn, endings, failure } = &mut *work;
        let (mut pace, mut last) = (Pace::default(), None);
        while let Some(due) = turn.queue.due() {
            if pace.is_time_to_yield() {
                tokio::task::yield_now().await;
            }
            let allowance = if around.is_observed() { 1 } else { pace.allowance() };
            turn.allowance = allowance;
            let calls = Calls { turn, state, around, handover: Some(handover) };
            let (event, result) = if around.is_observed() {
                last = last.filter(|&(executor, _)| executor == due).map(|(_, n)| (due, n + 1));
                let (_, ordinal) = *last.get_or_insert((due, 0));
                Box::pin(observed::invocation(*app, calls, *step, ordinal)).await
            } else {
                let result = invoke(*app, calls).await;
                ending(turn, result)
            };
            pace.count(allowance - turn.allowance);

            endings.extend(event);
            if let Err(error) = result {
                failure.get_or_insert(error);
                // An executor that failed gets no further message.
                turn.queue.take_own();
            }
        }
        work
    }
}
