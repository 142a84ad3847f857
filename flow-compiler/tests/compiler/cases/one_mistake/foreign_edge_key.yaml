start: parse
executors:
  parse: {input: u64, output: u64}
  store: {input: u64, output: u64}
edges:
  - {from: parse, target: store}
#                 ^^^^^^ unknown_key: unknown key `target` in this edge
#= the keys here are `from`, `to`, `when`, `select`, `switch`, `default`, `match`, `each`, `limit`, `chain` and `label`
outputs: [store]
