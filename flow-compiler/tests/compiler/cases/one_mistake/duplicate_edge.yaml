start: parse
executors:
  parse: {input: u64, output: u64}
  store: {input: u64, output: u64}
edges:
  - {from: parse, to: store}
  - {chain: [parse, store]}
#                   ^^^^^ duplicate_edge: duplicate edge from `parse` to `store`
#= remove one; `store` would get each message twice
outputs: [store]
