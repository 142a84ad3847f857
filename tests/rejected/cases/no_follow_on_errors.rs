use flow_runtime::{Context, Handle, Result};

flow_runtime::include_workflow!(mod text = "tests/rejected/specs/two_mistakes.yaml");

struct App;

impl Handle<text::Parse> for App {
    async fn handle(&self, _: text::Input, _: &mut Context<'_, text::Parse>) -> Result<()> {
        Ok(())
    }
}

fn main() {
    let _run = text::Workflow::new(App).run(1);
}
