//! An [`Execution`] as the SDK sees it. The SDK's macros take no generic types, and the workflow type
//! should have the file's name.

use std::any::Any;
use std::future::ready;
use std::time::SystemTime;

use flow_runtime::BoxError;
use flow_runtime::durable::Storable;
use flow_runtime::durable::remote::Answer;
use futures_util::FutureExt;
use futures_util::future::LocalBoxFuture;
use temporalio_common::data_converters::{PayloadConverter, RawValue};
use temporalio_common::protos::temporal::api::common::v1::Payloads;
use temporalio_common::{UntypedWorkflow, UpdateDefinition};
use temporalio_sdk::workflow_interceptors::WorkflowOutputValue;
use temporalio_sdk::workflows::{
    ExecutableSyncUpdate, UpdateDefinitionDescriptor, WorkflowDefinitionDescriptor, WorkflowError,
    WorkflowImplementation,
};
use temporalio_sdk::{SyncWorkflowContext, WorkflowContext, WorkflowContextView, WorkflowResult};

use super::execution::{self, Execution};
use super::wire;

const QUERIES: [&str; 3] = [wire::SNAPSHOT, wire::REQUESTS, wire::OUTPUTS];

type Output = Box<dyn WorkflowOutputValue>;
type Decoded = Result<Option<Box<dyn Any>>, WorkflowError>;

impl<G: Storable, A: Send + Sync + 'static> WorkflowImplementation for Execution<G, A> {
    type Run = UntypedWorkflow;

    const HAS_INIT: bool = false;
    const INIT_TAKES_INPUT: bool = false;

    fn name() -> &'static str {
        G::NAME
    }

    fn definition() -> WorkflowDefinitionDescriptor {
        let answer = UpdateDefinitionDescriptor { name: wire::ANSWER.into(), has_validator: true };
        WorkflowDefinitionDescriptor {
            workflow_type: Self::name().to_owned(),
            has_init: Self::HAS_INIT,
            init_takes_input: Self::INIT_TAKES_INPUT,
            signals: Vec::new(),
            queries: QUERIES.map(str::to_owned).into(),
            updates: vec![answer],
        }
    }

    fn init(_: WorkflowContextView, _: Option<RawValue>) -> Self {
        unreachable!("it is registered with a factory")
    }

    fn run(
        context: WorkflowContext<Self>,
        snapshot: Option<RawValue>,
    ) -> LocalBoxFuture<'static, WorkflowResult<Output>> {
        // Not in the future, since an update can be validated before that is first polled.
        let (snapshot, seed) = (snapshot.map(wire::json).unwrap_or_default(), context.random());
        context.state_mut(|execution| execution.load(&snapshot, seed));
        async move { Ok(Box::new(execution::run(&context).await?) as Output) }.boxed_local()
    }

    fn dispatch_signal(
        _: WorkflowContext<Self>,
        name: &str,
        _: Box<dyn Any>,
    ) -> LocalBoxFuture<'static, Result<(), WorkflowError>> {
        ready(Err(WorkflowError::Execution(format!("there is no signal `{name}`").into())))
            .boxed_local()
    }

    fn decode_query_input(name: &str, _: &Payloads, _: &PayloadConverter) -> Decoded {
        Ok(QUERIES.contains(&name).then(|| Box::new(()) as _))
    }

    fn dispatch_query(
        &self,
        _: WorkflowContextView,
        name: &str,
        _: Box<dyn Any>,
    ) -> Result<Output, WorkflowError> {
        Ok(Box::new(wire::payload(self.query(name).map_err(BoxError::from)?)))
    }

    fn decode_update_input(name: &str, input: Payloads, _: &PayloadConverter) -> Decoded {
        Ok((name == wire::ANSWER).then(|| Box::new(RawValue::new(input.payloads)) as _))
    }

    fn dispatch_update(
        context: WorkflowContext<Self>,
        _: &str,
        input: Box<dyn Any>,
    ) -> LocalBoxFuture<'static, Result<Output, WorkflowError>> {
        <Self as ExecutableSyncUpdate<Answering>>::dispatch(context, input)
    }

    fn validate_update(
        &self,
        context: WorkflowContextView,
        _: &str,
        input: Box<dyn Any>,
    ) -> Result<(), WorkflowError> {
        <Self as ExecutableSyncUpdate<Answering>>::dispatch_validate(self, &context, input)
    }
}

/// The update that takes an [`Answer`].
pub(super) struct Answering;

impl UpdateDefinition for Answering {
    type Workflow = UntypedWorkflow;
    type Input = RawValue;
    type Output = ();

    fn name(&self) -> &str {
        wire::ANSWER
    }
}

impl<G: Storable, A: Send + Sync + 'static> ExecutableSyncUpdate<Answering> for Execution<G, A> {
    fn handle(
        &mut self,
        _: &mut SyncWorkflowContext<Self>,
        input: RawValue,
    ) -> Result<(), BoxError> {
        Ok(self.accept(parse(input)?)?)
    }

    fn validate(&self, _: &WorkflowContextView, input: &RawValue) -> Result<(), BoxError> {
        // A validator is not replayed, so it may read the clock.
        Ok(self.check(&parse(input.clone())?, SystemTime::now())?)
    }
}

fn parse(input: RawValue) -> Result<Answer, String> {
    serde_json::from_str(&wire::json(input))
        .map_err(|error| format!(r#"an answer is {{"request": ID, "answer": VALUE}}: {error}"#))
}
