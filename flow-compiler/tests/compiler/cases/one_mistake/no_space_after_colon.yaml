start: parse
executors:
  parse: {input:u64, output: u64}
#         ^^^^^^^^^ unknown_key: unknown key `input:u64` in executor `parse`
#= put a space after the colon
  store: {input: u64, output: u64}
edges:
  - {from: parse, to: store}
outputs: [store]
