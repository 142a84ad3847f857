start: parse
executors:
  parse: {input: "&str", output: u64}
#                 ^ invalid_type: invalid type: expected a name, found `&`
#= a message owns its data: write `String` for text, and `Vec<T>` for a list
  store: {input: u64, output: u64}
edges:
  - {from: parse, to: store}
outputs: [store]
