flow_runtime::include_workflow!("tests/rejected/specs/services.yaml");

struct App;

fn main() {
    let workflow = services::Workflow::new(App);
    let _run = workflow.run("hi".into());
}
