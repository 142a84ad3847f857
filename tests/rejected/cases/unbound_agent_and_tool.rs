flow_runtime::include_workflow!("tests/rejected/specs/unbound.yaml");

struct App;

fn main() {
    let workflow = unbound::Workflow::new(App);
    let _run = workflow.run("hi".into());
}
