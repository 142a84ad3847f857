//! A superstep with any number of invocations, polled side by side.
//!
//! A *worker* takes the executors one after another. When one suspends, the worker stays with it
//! and hands the rest over to a new worker. So handlers that never suspend cost no allocation each,
//! and the workers' results, in the order in which they started, are in declaration order.

use std::future::poll_fn;
use std::pin::pin;
use std::task::Poll;

use futures_util::stream::{FuturesOrdered, StreamExt};

use super::call::{Calls, HandingOver, Handover};
use super::guard::invoke;
use super::invocation::{Done, Stage};
use super::surroundings::{Ending, Surroundings, ending};
use super::{Pace, items};
use crate::superstep::{Frame, Run, Turn};
use crate::{Bind, Event, Graph, RunError};

/// Runs a superstep, up to its commit.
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
        let stage = Stage::new(app, around, run.state(), run.step(), false);
        let crew = Crew { stage, handover: Handover::new() };
        crew.work_side_by_side(first).await
    };
    let mut first_failure = None;
    for work in first.into_iter().chain(others) {
        let Work { turn, endings, failure } = *work;
        endings.into_iter().for_each(|event| around.emit(|| event));
        first_failure = first_failure.or(failure);
        run.gather(turn);
    }
    first_failure.map_or(Ok(()), Err)
}

/// What the workers of one superstep share.
struct Crew<'a, G: Graph, A> {
    stage: Stage<'a, G, A>,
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

    fn end(&mut self, (event, result): Ending<G>) {
        self.endings.extend(event);
        if let Err(error) = result {
            self.failure.get_or_insert(error);
            // An executor that failed gets no further message.
            self.turn.queue.take_own();
        }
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
                        let work = Work::new(Turn::new(Frame::new(self.stage.step, 0), rest));
                        others.get_or_insert_default().push_back(self.worker(work));
                    }
                }
            }
        })
        .await;
        (first_work, other_work)
    }

    async fn worker(&self, mut work: Box<Work<G>>) -> Box<Work<G>> {
        let Stage { app, state, around, .. } = self.stage;
        let mut pace = Pace::default();
        while let Some(due) = work.turn.queue.due() {
            if pace.is_time_to_yield() {
                tokio::task::yield_now().await;
            }
            if around.is_observed() || G::IS_SUPERVISED && G::supervision(due).is_some() {
                Box::pin(self.one_by_one(&mut work, due, &mut pace)).await;
                continue;
            }
            let (allowance, turn) = (pace.allowance(), &mut work.turn);
            turn.allowance = allowance;
            let result =
                invoke(app, Calls { turn, state, around, handover: Some(&self.handover) }).await;
            pace.count(allowance - turn.allowance);
            let ending = ending(turn, result);
            work.end(ending);
        }
        work
    }

    /// All the messages of `executor`, each as an invocation by itself.
    async fn one_by_one(&self, work: &mut Work<G>, executor: usize, pace: &mut Pace) {
        let (stage, to) = (&self.stage, &Some(&self.handover));
        if G::IS_SUPERVISED
            && let Some(limit) = G::supervision(executor).and_then(|terms| terms.limit)
        {
            let (messages, mut done) = (work.turn.take_all_next(), Vec::new());
            let items = items::run(stage, messages, limit, |Done { frame, ending }| {
                work.turn.frame.append(frame);
                done.extend(
                    Some(ending).filter(|(event, result)| event.is_some() || result.is_err()),
                );
            });
            HandingOver { work: items, queue: &mut work.turn.queue, to }.await;
            return done.into_iter().for_each(|ending| work.end(ending));
        }
        for ordinal in 0.. {
            let is_due = work.turn.queue.due() == Some(executor);
            let Some((message, private)) = is_due.then(|| work.turn.take_next()).flatten() else {
                return;
            };
            let invocation = stage.invoke(message, private, ordinal);
            let Done { frame, ending } =
                HandingOver { work: invocation, queue: &mut work.turn.queue, to }.await;
            work.turn.absorb(frame);
            work.end(ending);
            pace.count(1);
            if pace.is_time_to_yield() {
                HandingOver { work: tokio::task::yield_now(), queue: &mut work.turn.queue, to }
                    .await;
            }
        }
    }
}
