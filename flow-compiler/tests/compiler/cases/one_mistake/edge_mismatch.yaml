start: parse
executors:
  parse: {input: u64, output: String}
  store: {input: u64, output: u64}
edges:
  - {from: parse, to: store}
#   ^^^^^^^^^^^^^^^^^^^^^^^^ type_mismatch: `parse` sends `String`, but `store` takes `u64`
#= make `store` take `String`, or put an executor between them that converts
outputs: [store]
