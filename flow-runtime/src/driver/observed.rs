//! Supersteps and invocations of a run that is watched, traced or stored.

use tracing::Instrument;

use super::call::{Calls, HandingOver};
use super::guard::invoke;
use super::keeper::Keeper;
use super::surroundings::{Ending, Surroundings, ending};
use super::{concurrent, superstep_limit};
use crate::request::Pending;
use crate::superstep::Run;
use crate::{Bind, Cause, Event, Graph, RunError};

/// Runs a superstep, commits and saves it, and only then tells of its outputs and requests.
pub(super) async fn step<G: Bind<A>, A: Sync>(
    app: &A,
    run: &mut Run<G>,
    around: &Surroundings<'_, G>,
    pending: usize,
) -> Result<(), RunError> {
    let (step, first_parked) = (run.step() + 1, run.parked_count());
    let (span, unsaved) = (around.step_started(step), around.keeper.map(|_| run.unsaved()));
    if pending == 1 {
        // With nothing to order, it needs no workers.
        let (turn, state) = run.run_ahead(1, superstep_limit(around));
        let calls = Calls { turn, state, around, handover: None };
        let (event, result) = invocation(app, calls, step, 0).instrument(span.clone()).await;
        event.into_iter().for_each(|event| around.emit(|| event));
        result.and_then(|()| span.in_scope(|| run.commit(app)))?;
    } else {
        Box::pin(concurrent::step(app, run, around).instrument(span)).await?;
    }

    let (host, mut requests) = (around.watch.filter(|_| around.is_root), Vec::new());
    if around.is_root {
        run.number_requests(first_parked, |id, request| {
            requests.extend(host.map(|_| Event::Requested { id, question: request.question() }));
        });
    }
    if let Some((keeper, unsaved)) = around.keeper.zip(unsaved) {
        keeper.checkpoint(run, host.is_some());
        keeper.flush().await.map_err(|error| unsaved(step, error))?;
    }
    if let Some(host) = host {
        run.outputs().drain(..).map(Event::Output).chain(requests).for_each(|it| host.emit(it));
    }
    around.emit(|| Event::StepCompleted { step });
    around.reader_caught_up().await;
    Ok(())
}

/// The one invocation that is due, which is its executor's `ordinal`th in `step`.
pub(super) async fn invocation<G: Bind<A>, A: Sync>(
    app: &A,
    mut calls: Calls<'_, G>,
    step: u64,
    ordinal: usize,
) -> Ending<G> {
    let (around, executor) = (calls.around, calls.due().unwrap_or_default());
    let marks = calls.turn.marks();
    if let Some(keeper) = around.keeper
        && is_recalled(keeper, &mut calls, keeper.path(step, executor, ordinal))
    {
        return (None, Ok(()));
    }
    let span = around.invoked(executor, step);
    calls.turn.frame.reports = around.watch.map(|_| Vec::new());
    let mut result = invoke(app, calls.reborrow()).instrument(span).await;
    if let Some(keeper) = around.keeper.filter(|_| result.is_ok()) {
        let is_alone = calls.handover.is_none();
        keeper.record(&mut calls.turn.frame, marks, is_alone);
        if !is_alone {
            let (queue, to) = (&mut calls.turn.queue, &calls.handover);
            result = HandingOver { work: keeper.flush(), queue, to }.await.map_err(Cause::Store);
        }
    }
    ending(calls.turn, result)
}

/// Puts what the invocation did before in its place, or else readies it.
fn is_recalled<G: Graph>(keeper: &dyn Keeper<G>, calls: &mut Calls<'_, G>, path: String) -> bool {
    if let Some(done) = keeper.recall(&path) {
        calls.next(..);
        calls.turn.frame.append(done);
        return true;
    }
    let identity = calls.turn.due_message().map(|message| keeper.begin(path, message));
    calls.turn.frame.identity = identity.map(Box::new);
    false
}
