use flow_runtime::{Context, Handle, Result};

flow_runtime::include_workflow!("tests/rejected/specs/keys.yaml");

struct App;

impl Handle<keys::Count> for App {
    async fn handle(&self, (): (), context: &mut Context<'_, keys::Count>) -> Result<()> {
        context.read(keys::state::Secret);
        context.write(keys::state::Total, 1);
        context.send(());
        context.state();
        Ok(())
    }
}

fn main() {}
