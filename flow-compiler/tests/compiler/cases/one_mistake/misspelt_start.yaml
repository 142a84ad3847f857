start: prase
#      ^^^^^ unknown_executor: unknown executor `prase`
#= did you mean `parse`?
executors:
  parse: {input: u64, output: u64}
  store: {input: u64, output: u64}
edges:
  - {from: parse, to: store}
outputs: [store]
