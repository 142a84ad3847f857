flow_runtime::include_workflow!("tests/rejected/specs/hooks.yaml");

struct App;

fn main() {
    hooks::Workflow::new(App);
}
