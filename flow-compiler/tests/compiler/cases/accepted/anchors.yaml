x-step: &step {input: u64, output: u64}
x-text: &text {output: String, description: Renders it.}
start: &first parse
executors:
  parse: *step
  show: {<<: [*text, *step]}
  measure:
    <<: *step
    input: String
edges:
  - chain: [*first, show, measure]
outputs: [measure]
