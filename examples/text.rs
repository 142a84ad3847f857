//! Uppercases a text and reverses it, printing each event of the run.

use flow_runtime::{Context, Event, Handle, Result, include_workflow};

include_workflow!("examples/workflows/text.yaml");

struct App;

impl Handle<text::Uppercase> for App {
    async fn handle(&self, input: String, _: &mut Context<'_, text::Uppercase>) -> Result<String> {
        Ok(input.to_uppercase())
    }
}

impl Handle<text::Reverse> for App {
    async fn handle(&self, input: String, _: &mut Context<'_, text::Reverse>) -> Result<String> {
        Ok(input.chars().rev().collect())
    }
}

#[tokio::main]
async fn main() -> Result<()> {
    let workflow = text::Workflow::new(App);
    let mut events = workflow.stream("hello, world".into());
    while let Some(event) = events.next().await {
        match event {
            Event::StepStarted { step } => println!("step {step}"),
            Event::ExecutorCompleted { executor, sent } => println!("  {executor} sent {sent:?}"),
            Event::Output(text) => println!("output: {text}"),
            Event::RunFinished(status) => _ = status?,
            _ => {}
        }
    }
    Ok(())
}
