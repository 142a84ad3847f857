//! The spans of a run. `tracing` caches its subscriber's interests for the whole process, so this
//! test has a binary of its own.

use std::fmt::{Debug, Write};
use std::sync::Mutex;

use flow_runtime::{Context, Executor, Handle, Result, include_workflow};
use tracing::field::Field;
use tracing::span::{Attributes, Id};
use tracing_subscriber::layer::{self, Layer, SubscriberExt};
use tracing_subscriber::registry::Registry;

include_workflow!("tests/spans/traced.yaml");

struct App;

impl<E: Executor<Input = (), Output = ()>> Handle<E> for App {
    async fn handle(&self, (): (), _: &mut Context<'_, E>) -> Result<()> {
        // A sibling runs meanwhile, and must not be taken for this executor.
        tokio::task::yield_now().await;
        tracing::info!("working");
        Ok(())
    }
}

/// For each log event, the spans around it from the outermost in.
static SCOPES: Mutex<Vec<Vec<String>>> = Mutex::new(Vec::new());

struct Scopes;

impl Layer<Registry> for Scopes {
    fn on_new_span(&self, span: &Attributes<'_>, id: &Id, context: layer::Context<'_, Registry>) {
        let mut text = span.metadata().name().to_owned();
        span.record(&mut |field: &Field, value: &dyn Debug| {
            // Those with dots are for OpenTelemetry, and `flow-connect` tests them.
            if !field.name().contains('.') {
                write!(text, " {field}={value:?}").unwrap();
            }
        });
        context.span(id).unwrap().extensions_mut().insert(text.replace('"', ""));
    }

    fn on_event(&self, event: &tracing::Event<'_>, context: layer::Context<'_, Registry>) {
        let spans = context.event_scope(event).unwrap().from_root();
        let texts = spans.map(|span| span.extensions().get::<String>().unwrap().clone());
        SCOPES.lock().unwrap().push(texts.collect());
    }
}

#[tokio::test]
async fn a_handler_logs_inside_the_spans_of_its_run_step_and_executor() {
    tracing::subscriber::set_global_default(Registry::default().with(Scopes)).unwrap();
    traced::Workflow::new(App).run(()).await.unwrap();

    let run = "run workflow=traced";
    let expected = [
        vec![run, "step step=1", "executor executor=split file=traced.yaml line=3 step=1"],
        vec![run, "step step=2", "executor executor=left file=traced.yaml line=4 step=2"],
        vec![
            run,
            "step step=2",
            "executor executor=right file=traced.yaml line=5 step=2",
            "run workflow=inner",
            "step step=1",
            "executor executor=leaf file=inner.yaml line=3 step=1",
        ],
    ];
    assert_eq!(*SCOPES.lock().unwrap(), expected);
}
