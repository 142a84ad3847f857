start: parse
executors:
  parse: {input: u64, output: int}
#                             ^^^ unknown_type: unknown type `int`
#= did you mean `i64`?
  store: {input: u64, output: u64}
edges:
  - {from: parse, to: store}
outputs: [store]
