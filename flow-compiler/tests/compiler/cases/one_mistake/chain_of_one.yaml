start: parse
executors:
  parse: {input: u64, output: u64}
  store: {input: u64, output: u64}
edges:
  - {from: parse, to: store}
  - {chain: [parse]}
#           ^^^^^^^ invalid_value: expected a list of two or more executors, found a list of 1
#= for example: chain: [a, b, c]
outputs: [store]
