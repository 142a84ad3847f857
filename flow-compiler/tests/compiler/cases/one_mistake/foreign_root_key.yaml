start: parse
executors:
  parse: {input: u64, output: u64}
  store: {input: u64, output: u64}
connections:
#< unknown_key: unknown key `connections` in the workflow
#= the keys here are `name`, `description`, `types`, `state`, `agents`, `start`, `executors`, `edges`, `outputs`, `maxSteps`, `schedule` and `allow`
  - {from: parse, to: store}
outputs: [store]
