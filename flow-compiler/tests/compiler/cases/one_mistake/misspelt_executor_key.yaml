start: parse
executors:
  parse: {input: u64, ouptut: u64}
#                     ^^^^^^ unknown_key: unknown key `ouptut` in executor `parse`
#= did you mean `output`?
  store: {input: u64, output: u64}
edges:
  - {from: parse, to: store}
outputs: [store]
