//! What OpenTelemetry is told of agents, models and tools.

use std::sync::{Arc, Mutex};

use flow_connect::OpenAi;
use opentelemetry::Value;
use opentelemetry::trace::{SpanKind, Status, TracerProvider};
use opentelemetry_sdk::error::OTelSdkResult;
use opentelemetry_sdk::trace::{SdkTracerProvider, SpanData, SpanExporter};
use tracing::instrument::WithSubscriber;
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::layer::SubscriberExt;

use crate::app::{App, KEY};
use crate::chat::{calling, weather};
use crate::server::{Reply, Server};

#[derive(Clone, Debug, Default)]
struct Collected(Arc<Mutex<Vec<SpanData>>>);

impl SpanExporter for Collected {
    async fn export(&self, batch: Vec<SpanData>) -> OTelSdkResult {
        self.0.lock().unwrap().extend(batch);
        Ok(())
    }
}

/// The spans of a run that are about generative AI, in the order in which they end.
async fn export(replies: Vec<Reply>, edit: fn(OpenAi) -> OpenAi) -> Vec<SpanData> {
    // With just one subscriber, `tracing` lets the other tests' threads turn spans off for it.
    let _second = tracing::Dispatch::new(tracing_subscriber::registry());
    let exporter = Collected::default();
    let provider = SdkTracerProvider::builder().with_simple_exporter(exporter.clone()).build();
    let subscriber = tracing_subscriber::registry()
        .with(tracing_opentelemetry::layer().with_tracer(provider.tracer("test")))
        .with(Targets::new().with_target("flow", LevelFilter::INFO));
    let server = Server::replying(replies).await;
    let workflow = weather::Workflow::new(App::at(&server.url).with_openai(edit));
    _ = workflow.run("Oslo?".into()).with_subscriber(subscriber).await;
    let mut spans = exporter.0.lock().unwrap().clone();
    spans.retain(|span| attribute(span, "gen_ai.operation.name").is_some());
    spans
}

fn attribute(span: &SpanData, key: &str) -> Option<Value> {
    span.attributes.iter().find(|it| it.key.as_str() == key).map(|it| it.value.clone())
}

fn forecast() -> Vec<Reply> {
    vec![calling("forecast", r#"{"city": "Oslo"}"#), Reply::saying(&["Cold"])]
}

#[tokio::test]
async fn spans_follow_the_conventions_and_hold_no_text() {
    let spans = export(forecast(), |it| it).await;
    let (chat, turn) = ("chat m", "invoke_agent Guide");
    assert_eq!(
        spans.iter().map(|span| &*span.name).collect::<Vec<_>>(),
        [chat, turn, "execute_tool forecast", chat, turn, "invoke_workflow weather"]
    );
    let [chat, turn] = [chat, turn].map(|name| spans.iter().find(|it| it.name == name).unwrap());
    assert_eq!(chat.parent_span_id, turn.span_context.span_id());
    assert_eq!(chat.span_kind, SpanKind::Client);
    for (key, value) in [
        ("gen_ai.provider.name", Value::from("openai")),
        ("gen_ai.response.model", "m-1".into()),
        ("gen_ai.usage.input_tokens", 7.into()),
        ("gen_ai.usage.output_tokens", 2.into()),
    ] {
        assert_eq!(attribute(chat, key), Some(value), "{key}");
    }
    let all = format!("{spans:?}");
    assert!(["Oslo", "Cold", KEY].iter().all(|text| !all.contains(text)), "{all}");
}

#[tokio::test]
async fn the_host_can_ask_for_the_texts() {
    let all = format!("{:?}", export(forecast(), OpenAi::with_texts_in_spans).await);
    assert!(all.contains("Oslo?") && all.contains("Cold") && !all.contains(KEY), "{all}");
}

#[tokio::test]
async fn a_failure_marks_its_spans() {
    let spans = export(vec![Reply::new(403, "")], |it| it).await;
    assert_eq!(attribute(&spans[0], "error.type"), Some("403".into()));
    assert!(spans[..2].iter().all(|span| matches!(span.status, Status::Error { .. })));
}
