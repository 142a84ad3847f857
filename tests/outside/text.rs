use flow_runtime::{Context, Handle, Result, include_workflow};

include_workflow!("workflows/text.yaml");

struct App;

impl Handle<text::Uppercase> for App {
    async fn handle(&self, input: String, _: &mut Context<'_, text::Uppercase>) -> Result<String> {
        Ok(input.to_uppercase())
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let workflow = text::Workflow::new(App);
    let outcome = workflow.run("hi".into()).await?;
    assert_eq!(outcome.outputs, ["HI"]);
    let events = workflow.stream("hi".into());
    events.record().await.outputs().for_each(|output| println!("{output}"));
    Ok(())
}
