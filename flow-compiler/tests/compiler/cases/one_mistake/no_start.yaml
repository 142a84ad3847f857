executors:
#< missing_key: the workflow has no `start`
#= name the executor that takes the input, as in `start: classify`
  parse: {input: u64, output: u64}
  store: {input: u64, output: u64}
edges:
  - {from: parse, to: store}
outputs: [store]
