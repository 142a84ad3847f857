start: parse
executor:
#< unknown_key: unknown key `executor` in the workflow
#= did you mean `executors`?
  parse: {input: u64, output: u64}
  store: {input: u64, output: u64}
edges:
  - {from: parse, to: store}
outputs: [store]
