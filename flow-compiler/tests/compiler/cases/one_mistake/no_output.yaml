start: parse
executors:
  parse: {input: u64}
# ^^^^^ missing_key: executor `parse` has no `output`
#= give the type that it returns, or `output: ()`; with `sends` it may send any number
  store: {input: u64, output: u64}
edges:
  - {from: parse, to: store}
outputs: [store]
