flow_runtime::include_workflow!("tests/rejected/specs/fan_out.yaml");

struct Order;

fn main() {}
