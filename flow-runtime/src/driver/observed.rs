//! A superstep of a run that is watched, traced, stored or eager, or whose executor is supervised.

use tracing::Instrument;

use super::concurrent;
use super::invocation::{Done, Stage};
use super::surroundings::Surroundings;
use crate::request::Pending;
use crate::superstep::Run;
use crate::{Bind, Event, RunError};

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
        lone(app, run, around).instrument(span).await?;
    } else {
        Box::pin(concurrent::step(app, run, around).instrument(span)).await?;
    }
    around.keeper.iter().for_each(|keeper| keeper.note(&run.contents().turn.frame));
    run.commit(app)?;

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

/// With nothing to order, it needs no workers.
async fn lone<G: Bind<A>, A: Sync>(
    app: &A,
    run: &mut Run<G>,
    around: &Surroundings<'_, G>,
) -> Result<(), RunError> {
    let (turn, state) = run.run_ahead(1, u64::MAX);
    let Some((message, private)) = turn.take_next() else { return Ok(()) };
    let stage = Stage::new(app, around, state, turn.frame.step, true);
    let Done { frame, ending: (event, result) } = stage.invoke(message, private, 0).await;
    turn.absorb(frame);
    event.into_iter().for_each(|event| around.emit(|| event));
    result
}
