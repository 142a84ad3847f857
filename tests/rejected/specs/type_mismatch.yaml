start: parse
executors:
  parse: {input: u64, output: String}
  store: {input: u64, output: u64}
edges:
  - {from: parse, to: store}
outputs: [store]
