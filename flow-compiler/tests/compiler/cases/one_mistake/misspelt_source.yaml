start: parse
executors:
  parse: {input: u64, output: u64}
  store: {input: u64, output: u64}
edges:
  - {from: prase, to: store}
#          ^^^^^ unknown_executor: unknown executor `prase`
#= did you mean `parse`?
outputs: [store]
