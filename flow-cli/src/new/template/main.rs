use flow_runtime::{Context, Handle, Result, include_scenarios, include_workflow};

include_workflow!("workflows/welcome.yaml"); // makes `mod welcome`
include_scenarios!("workflows"); // `cargo test` runs what `flow test` does

/// The clients and settings that all runs share.
struct App;

impl Handle<welcome::LookUp> for App {
    async fn handle(
        &self,
        name: String,
        _: &mut Context<'_, welcome::LookUp>,
    ) -> Result<welcome::Visitor> {
        // Ask your database here.
        Ok(welcome::Visitor { name, visits: 0 })
    }
}

#[tokio::main]
async fn main() -> Result<()> {
    let name = std::env::args().nth(1).unwrap_or("world".into());
    let outcome = welcome::Workflow::new(App).run(name).await?;
    for output in outcome.outputs {
        println!("{output}");
    }
    Ok(())
}
