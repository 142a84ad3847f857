start: parse
executors:
  parse: {input: u64, output: u64}
  store: {input: u64, output: u64}
edges:
  - {from: parse, to: store}
outputs: [stoer]
#         ^^^^^ unknown_executor: unknown executor `stoer`
#= did you mean `store`?
