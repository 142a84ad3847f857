//! A superstep with one invocation, in a run that someone observes.

use tracing::Instrument;

use super::call::Calls;
use super::guard::invoke;
use super::superstep_limit;
use super::surroundings::{Surroundings, ending};
use crate::superstep::Run;
use crate::{Bind, RunError};

/// Runs the superstep and commits it. With nothing to order, it needs no workers.
pub(super) async fn step<G: Bind<A>, A: Sync>(
    app: &A,
    run: &mut Run<G>,
    around: &Surroundings<'_, G>,
) -> Result<(), RunError> {
    let step = run.step() + 1;
    let (turn, state) = run.run_ahead(1, superstep_limit(around));
    let span =
        turn.due().map_or_else(tracing::Span::none, |executor| around.invoked(executor, step));
    turn.frame.reports = around.watch.map(|_| Vec::new());
    let result = invoke(app, Calls { turn, state, around, handover: None }).instrument(span).await;
    let (event, result) = ending(turn, result);
    event.into_iter().for_each(|event| around.emit(|| event));
    result.and_then(|()| run.commit(app))
}
