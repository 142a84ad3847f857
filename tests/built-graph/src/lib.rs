//! Runs the graph that `build.rs` declares with the compiler's builder.

#![cfg(test)]

use flow_runtime::{Context, Handle, Result};

include!(concat!(env!("OUT_DIR"), "/remainders.rs"));

struct App;

impl Handle<remainders::Parse> for App {
    async fn handle(&self, text: String, _: &mut Context<'_, remainders::Parse>) -> Result<u64> {
        Ok(text.parse()?)
    }
}

impl Handle<remainders::Sum> for App {
    async fn handle(&self, parts: Vec<u64>, _: &mut Context<'_, remainders::Sum>) -> Result<u64> {
        Ok(parts.iter().sum())
    }
}

#[tokio::test]
async fn it_runs_as_a_file_would() -> Result<()> {
    let workflow = remainders::Workflow::new(App);
    assert_eq!(workflow.run("29".into()).await?.outputs, ["7 left over"]);
    assert_eq!(workflow.run("30".into()).await?.outputs, ["no remainder"]);
    Ok(())
}
