start: parse
executors:
  parse: {output: u64}
# ^^^^^ missing_key: executor `parse` has no `input`
#= give the type that it takes, as in `input: String`
  store: {input: u64, output: u64}
edges:
  - {from: parse, to: store}
outputs: [store]
