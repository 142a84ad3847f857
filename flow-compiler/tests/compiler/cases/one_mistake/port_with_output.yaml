start: parse
executors:
  parse: {request: u64, output: u64}
#                       ^^^^^^ conflicting_keys: `output` does not go with `request`
#= `request` takes `response`, `timeout`, `onError` and `description` beside it
  store: {input: u64, output: u64}
edges:
  - {from: parse, to: store}
outputs: [store]
