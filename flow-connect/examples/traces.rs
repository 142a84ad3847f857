//! Exports the spans of a run to OpenTelemetry. This exporter prints them; `opentelemetry-otlp`
//! would send them to a collector.
//!
//! With `OPENAI_MODEL` set, a real model replies, and its requests have spans too.

use flow_connect::OpenAi;
use flow_runtime::{Agent, Env, HasAgent, Named, Result, include_workflow};
use opentelemetry::trace::TracerProvider;
use opentelemetry_sdk::trace::SdkTracerProvider;
use tracing_subscriber::filter::LevelFilter;
use tracing_subscriber::prelude::*;

include_workflow!("../examples/patterns/sequential.yaml");

/// One agent plays every part.
struct App<T>(T);

impl<T: Agent, N: Named> HasAgent<N> for App<T> {
    fn agent(&self) -> &impl Agent {
        &self.0
    }
}

impl<T> Env for App<T> {
    fn var(&self, name: &str) -> Option<String> {
        std::env::var(name).ok()
    }
}

async fn run(agent: impl Agent + Send + 'static) -> Result<()> {
    let outcome = sequential::Workflow::new(App(agent)).run("a folding bicycle".into()).await?;
    println!("{}", outcome.outputs.concat());
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let exporter = opentelemetry_stdout::SpanExporter::default();
    let provider = SdkTracerProvider::builder().with_batch_exporter(exporter).build();
    let layer = tracing_opentelemetry::layer().with_tracer(provider.tracer("flow"));
    tracing_subscriber::registry().with(layer).with(LevelFilter::INFO).init();

    let result = match std::env::var_os("OPENAI_MODEL") {
        Some(_) => run(OpenAi::from_env()?).await,
        None => run(|_| async { Ok("Fold it. Ride it.".to_owned()) }).await,
    };
    provider.shutdown()?;
    result
}
