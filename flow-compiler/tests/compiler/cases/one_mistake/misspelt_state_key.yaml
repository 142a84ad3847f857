state:
  total: u64
start: parse
executors:
  parse: {input: u64, output: u64, reads: [totla]}
#                                          ^^^^^ unknown_state_key: unknown state key `totla`
#= did you mean `total`?
  store: {input: u64, output: u64}
edges:
  - {from: parse, to: store}
outputs: [store]
