//! A superstep with any number of invocations, polled side by side.

use std::future::poll_fn;
use std::pin::Pin;
use std::task::Poll;

use futures_util::stream::{FuturesUnordered, StreamExt};
use tracing::Instrument;

use super::Pace;
use super::call::{Call, Scope, invoke};
use super::observe::{Endings, Observers};
use crate::superstep::{Frame, Run, Step};
use crate::{Bind, Cause, Graph, RunError};

type Finished<G> = (Frame<G>, Result<Option<<G as Graph>::Sent>, Cause>);

/// Runs the superstep that just began, and commits it.
pub(super) async fn step<G: Bind<A>, A: Sync>(
    app: &A,
    run: &mut Run<G>,
    observers: &Observers<'_, G>,
    pace: &mut Pace,
) -> Result<(), RunError> {
    let number = run.step();
    let (step, state) = run.invocations();
    let scope = Scope { state, step: number, observers };
    let endings = Endings::new(observers);
    let mut effects = if observers.is_traced {
        let traced = |message, frame: Frame<G>| {
            let span = super::observe::executor_span::<G>(frame.executor, number);
            invocation(app, &scope, message, frame).instrument(span)
        };
        Box::pin(run_all(step, endings, number, pace, traced)).await?
    } else {
        let plain = |message, frame| invocation(app, &scope, message, frame);
        Box::pin(run_all(step, endings, number, pace, plain)).await?
    };
    run.commit(app, &mut effects)
}

async fn invocation<G: Bind<A>, A>(
    app: &A,
    scope: &Scope<'_, G>,
    message: G::Message,
    mut frame: Frame<G>,
) -> Finished<G> {
    let result = invoke(app, message, Call { scope, frame: &mut frame }).await;
    (frame, result)
}

/// Waits for every invocation, even after one fails, so that timing never decides which error is
/// reported or which siblings had their effects.
async fn run_all<G: Graph, F: Future<Output = Finished<G>>>(
    mut step: Step<'_, G>,
    mut endings: Endings<'_, G>,
    number: u64,
    pace: &mut Pace,
    start: impl Fn(G::Message, Frame<G>) -> F,
) -> Result<crate::superstep::Effects<G>, RunError> {
    // An invocation that ends on its first poll leaves its box to the next one.
    let mut spare: Option<Pin<Box<F>>> = None;
    let mut suspended: Option<FuturesUnordered<Pin<Box<F>>>> = None;
    poll_fn(|cx| {
        loop {
            let mut frame = Frame::new();
            let (mut frame, result) = if let Some(message) = step.next_invocation(&mut frame) {
                endings.invoked(frame.executor);
                let mut future = match spare.take() {
                    Some(mut reused) => {
                        reused.set(start(message, frame));
                        reused
                    }
                    None => Box::pin(start(message, frame)),
                };
                let Poll::Ready(finished) = future.as_mut().poll(cx) else {
                    suspended.get_or_insert_default().push(future);
                    continue;
                };
                spare = Some(future);
                finished
            } else {
                match suspended.as_mut().map(|futures| futures.poll_next_unpin(cx)) {
                    Some(Poll::Ready(Some(finished))) => finished,
                    Some(Poll::Pending) => return Poll::Pending,
                    Some(Poll::Ready(None)) | None => return Poll::Ready(()),
                }
            };
            match result {
                Ok(returned) => {
                    endings.completed(&frame, returned.as_ref());
                    step.succeed(&mut frame, returned);
                }
                Err(cause) => {
                    let error = RunError::new(&G::EXECUTORS[frame.executor], number, cause);
                    endings.failed(frame.executor, &error);
                    step.fail(&mut frame, error);
                }
            }
            if pace.should_yield() {
                cx.waker().wake_by_ref();
                return Poll::Pending;
            }
        }
    })
    .await;
    endings.emit();
    step.finish()
}
