use flow_runtime::include_workflow;

include_workflow!("tests/rejected/specs/yaml_syntax.yaml");
include_workflow!("tests/rejected/specs/duplicate_key.yaml");
include_workflow!("tests/rejected/specs/unknown_key.yaml");
include_workflow!("tests/rejected/specs/unknown_executor.yaml");
include_workflow!("tests/rejected/specs/unknown_type.yaml");
include_workflow!("tests/rejected/specs/unknown_variant.yaml");
include_workflow!("tests/rejected/specs/type_mismatch.yaml");
include_workflow!("tests/rejected/specs/unreachable_executor.yaml");
include_workflow!("tests/rejected/specs/duplicate_edge.yaml");
include_workflow!("tests/rejected/specs/unused_result.yaml");
include_workflow!("tests/rejected/specs/missing_default.yaml");
include_workflow!("tests/rejected/specs/missing_variant.yaml");
include_workflow!("tests/rejected/specs/barrier_never_fills.yaml");
include_workflow!("tests/rejected/specs/endless_cycle.yaml");
include_workflow!("tests/rejected/specs/includes_itself.yaml");
include_workflow!("tests/rejected/specs/name_collision.yaml");

fn main() {}
