start: parse
executors:
  parse: {input: [u64], output: u64}
#                ^^^^^ invalid_value: expected a type, found a list of 1
#= for example: Vec<u64>
  store: {input: u64, output: u64}
edges:
  - {from: parse, to: store}
outputs: [store]
