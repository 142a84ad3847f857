//! The activities: a workflow's calls, and the recording of a value for replays.

use std::marker::PhantomData;
use std::pin::pin;
use std::sync::Arc;

use flow_runtime::Workflow;
use flow_runtime::durable::Storable;
use flow_runtime::durable::remote::{Fault, Setback, serve};
use futures_util::future::{BoxFuture, Either, pending, ready, select};
use temporalio_common::ActivityDefinition;
use temporalio_common::data_converters::RawValue;
use temporalio_sdk::ApplicationFailure;
use temporalio_sdk::activities::{
    ActivityContext, ActivityDefinitions, ActivityError, ActivityImplementer, ExecutableActivity,
};
use tokio::task::JoinSet;

use super::wire;

/// So many fall within the heartbeat timeout, so that one may be late.
pub(super) const HEARTBEATS_PER_TIMEOUT: u32 = 3;

/// The one activity type of workflow `G`, which has its name.
pub(super) struct Calls<G, A>(PhantomData<fn() -> (G, A)>);

/// What performs those.
pub(super) struct Caller<G: Storable, A>(pub(super) Workflow<G, A>);

impl<G: Storable, A> ActivityDefinition for Calls<G, A> {
    type Input = RawValue;
    type Output = RawValue;

    fn name(&self) -> &str {
        G::NAME
    }
}

impl<G: Storable, A: Send + Sync + 'static> ActivityImplementer for Caller<G, A> {
    fn register_all(self: Arc<Self>, definitions: &mut ActivityDefinitions) {
        definitions.register_activity::<Calls<G, A>>(self);
    }
}

impl<G: Storable, A: Send + Sync + 'static> ExecutableActivity for Calls<G, A> {
    type Implementer = Caller<G, A>;

    const REQUIRES_INSTANCE: bool = true;

    fn definition() -> Self {
        Self(PhantomData)
    }

    fn execute(
        caller: Option<Arc<Caller<G, A>>>,
        context: ActivityContext,
        job: RawValue,
    ) -> BoxFuture<'static, Result<RawValue, ActivityError>> {
        let workflow = caller.expect("it requires an instance").0.clone();
        Box::pin(async move {
            let attempt = context.info().attempt;
            // A task of its own, so that a handler that blocks holds up no heartbeat. Dropping the
            // set cancels it.
            let mut task = JoinSet::new();
            task.spawn(async move { serve(workflow, &wire::json(job), attempt).await });
            let (cancelled, beating) = (pin!(context.cancelled()), pin!(beat(&context)));
            let Either::Left((Some(ended), _)) =
                select(pin!(task.join_next()), select(cancelled, beating)).await
            else {
                return Err(ActivityError::cancelled());
            };
            let checked = ended?.and_then(|result| match wire::check_size("its result", &result) {
                Ok(()) => Ok(wire::payload(result)),
                Err(problem) => Err(Setback::Failed(Fault::permanent(problem, attempt))),
            });
            checked.map_err(|setback| ActivityError::application(failure(setback)))
        })
    }
}

/// Heartbeats tell the server that the worker lives, and bring back a cancellation.
async fn beat(context: &ActivityContext) {
    let Some(timeout) = context.info().heartbeat_timeout else { return pending().await };
    loop {
        tokio::time::sleep(timeout / HEARTBEATS_PER_TIMEOUT).await;
        // It fails only if a codec does, and the next may not.
        _ = context.record_heartbeat(()).await;
    }
}

fn failure(setback: Setback) -> ApplicationFailure {
    match setback {
        Setback::Failed(fault) => ApplicationFailure::builder(fault.message.clone())
            .non_retryable(fault.is_final())
            .details(fault)
            .build(),
        // The workflow schedules it again, so that this costs none of its attempts.
        Setback::Misfit(problem) => {
            ApplicationFailure::non_retryable(format!("{}{problem}", wire::MISFIT))
        }
    }
}

/// A local activity that returns its input. In a replay, that is what it returned the first time.
pub(super) struct Record;

impl ActivityDefinition for Record {
    type Input = Option<String>;
    type Output = Option<String>;

    fn name(&self) -> &str {
        "flow: record"
    }
}

impl ActivityImplementer for Record {
    fn register_all(self: Arc<Self>, definitions: &mut ActivityDefinitions) {
        definitions.register_activity::<Self>(self);
    }
}

impl ExecutableActivity for Record {
    type Implementer = Self;

    const REQUIRES_INSTANCE: bool = false;

    fn definition() -> Self {
        Self
    }

    fn execute(
        _: Option<Arc<Self>>,
        _: ActivityContext,
        value: Option<String>,
    ) -> BoxFuture<'static, Result<Option<String>, ActivityError>> {
        Box::pin(ready(Ok(value)))
    }
}
