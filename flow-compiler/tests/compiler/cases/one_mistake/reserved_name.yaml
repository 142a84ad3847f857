start: workflow
executors:
  workflow: {input: u64, output: u64}
# ^^^^^^^^ name_collision: executor `workflow` would be `Workflow` in Rust, which the generated module needs itself
#= rename it
outputs: [workflow]
