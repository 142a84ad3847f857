start: parse
executors:
  parse: {input: u64, output: u64}
  store: {input: u64, output: u64}
# ^^^^^ unused_result: the `u64` from executor `store` goes nowhere
#= add an edge from `store`, list it under `outputs`, or make its result `()`
edges:
  - {from: parse, to: store}
