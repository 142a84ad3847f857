flow_runtime::include_workflow!("tests/rejected/specs/formulas.yaml");

fn main() {
    let workflow = formulas::Workflow::new(());
    let _run = workflow.run("hi".into());
}
