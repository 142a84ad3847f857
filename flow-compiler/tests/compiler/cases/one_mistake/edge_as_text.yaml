start: parse
executors:
  parse: {input: u64, output: u64}
  store: {input: u64, output: u64}
edges:
  - parse -> store
#   ^^^^^^^^^^^^^^ invalid_value: expected an edge, found `parse -> store`
#= for example: {from: a, to: b}
outputs: [store]
