start: parse
executors:
  parse: {input: u64, output: u64}
  archive: {input: u64, output: u64}
edges:
  - {from: parse, to: store}
outputs: [store]
#         ^^^^^ unknown_executor: unknown executor `store`
#= the executors are `parse` and `archive`
