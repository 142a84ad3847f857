flow_runtime::include_workflow!("tests/rejected/specs/text.yaml");

struct App;

fn main() {
    let workflow = text::Workflow::new(App);
    let _run = workflow.run("hi".into());
    let _events = workflow.stream("hi".into());
}
