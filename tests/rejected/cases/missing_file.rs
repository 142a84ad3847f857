flow_runtime::include_workflow!("tests/rejected/specs/text.yml");

fn main() {}
