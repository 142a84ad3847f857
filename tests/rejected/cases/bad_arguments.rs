use flow_runtime::include_workflow;

include_workflow!();
include_workflow!(text.yaml);
include_workflow!(text = "tests/rejected/specs/text.yaml");

fn main() {}
