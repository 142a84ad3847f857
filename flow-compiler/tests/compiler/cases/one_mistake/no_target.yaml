start: parse
executors:
  parse: {input: u64, output: u64}
  store: {input: u64, output: u64}
edges:
  - {from: parse}
#   ^^^^^^^^^^^^^ missing_key: this edge has no `to`
#= name its target with `to`, or choose one with `switch` or `match`
outputs: [store]
