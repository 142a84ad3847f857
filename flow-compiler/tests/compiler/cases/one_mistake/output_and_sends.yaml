start: parse
executors:
  parse: {input: u64, output: u64, sends: u64}
#                     ^^^^^^ conflicting_keys: `output` does not go with `sends`
#= `sends` takes `input`, `state`, `reads`, `writes`, `retry`, `timeout`, `onError`, `spawn` and `description` beside it
  store: {input: u64, output: u64}
edges:
  - {from: parse, to: store}
outputs: [store]
