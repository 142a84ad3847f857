start: parse
executors:
  parse: {input: u64, output: u64}
  store: {input: u64, output: u64}
edges:
  - {form: parse, to: store}
#    ^^^^ unknown_key: unknown key `form` in this edge
#= did you mean `from`?
outputs: [store]
