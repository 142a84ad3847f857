start: parse
executors:
  parse: {input: u64, output: u64}
  store: {input: u64, output: u64}
edges:
  - {from: parse, to: store}
outputs: [store, store]
#                ^^^^^ duplicate_key: `store` is listed twice in `outputs`
#= remove one of them
