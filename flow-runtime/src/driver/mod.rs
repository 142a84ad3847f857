//! Drives the superstep core in process, on the caller's task.

mod call;
mod concurrent;
mod observe;

use std::pin::Pin;

pub use call::{Call, Invoked, SubRun};
use call::{Scope, invoke};
pub(crate) use observe::{Observers, Watch};
use tracing::Instrument;

use crate::superstep::{Frame, Run};
use crate::{Bind, RunError};

/// A run in progress. It gives the run back once that is complete or can only wait.
pub(crate) type Driving<'a, G> =
    Pin<Box<dyn Future<Output = Result<Run<G>, RunError>> + Send + 'a>>;

pub(crate) fn drive<'a, G: Bind<A>, A: Sync>(
    app: &'a A,
    run: Run<G>,
    mut observers: Observers<'a, G>,
) -> Driving<'a, G> {
    let span = tracing::info_span!("run", workflow = G::NAME);
    if span.is_disabled() {
        return Box::pin(run_until_idle(app, run, observers));
    }
    observers.is_traced = true;
    Box::pin(run_until_idle(app, run, observers).instrument(span))
}

#[expect(clippy::manual_async_fn, reason = "an `async fn` would hold its arguments twice")]
fn run_until_idle<'a, G: Bind<A>, A: Sync>(
    app: &'a A,
    mut run: Run<G>,
    observers: Observers<'a, G>,
) -> impl Future<Output = Result<Run<G>, RunError>> + Send + 'a {
    async move {
        let mut frame = Frame::new();
        let mut pace = Pace::default();
        while run.begin_step()? {
            let first_parked = run.parked_count();
            if !observers.any()
                && let Some(message) = run.lone_invocation(&mut frame)
            {
                let scope = Scope { state: run.state(), step: run.step(), observers: &observers };
                let result = invoke(app, message, Call { scope: &scope, frame: &mut frame }).await;
                run.commit_lone(app, &mut frame, result)?;
                if run.parked_count() > first_parked {
                    observers.number_requests(&mut run, first_parked);
                }
                if pace.should_yield() {
                    tokio::task::yield_now().await;
                }
            } else {
                let span = observers.step_started(run.step());
                concurrent::step(app, &mut run, &observers, &mut pace).instrument(span).await?;
                observers.step_completed(&mut run, first_parked);
                observers.reader_caught_up().await;
            }
        }
        Ok(run)
    }
}

/// Lets other tasks in when handlers never suspend.
///
/// Tokio's own budget would do, but it costs a thread-local access for each invocation.
#[derive(Default)]
struct Pace(u8);

impl Pace {
    /// True once in 256 invocations.
    #[inline]
    fn should_yield(&mut self) -> bool {
        self.0 = self.0.wrapping_add(1);
        self.0 == 0
    }
}
