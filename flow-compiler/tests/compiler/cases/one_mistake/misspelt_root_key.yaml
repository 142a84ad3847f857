start: parse
executors:
  parse: {input: u64, output: u64}
  store: {input: u64, output: u64}
egdes:
#< unknown_key: unknown key `egdes` in the workflow
#= did you mean `edges`?
  - {from: parse, to: store}
outputs: [store]
