start: parse
executors:
  parse: {input: u64, output: u64}
  store: {input: u64, output: u64}
edges:
  - {from: parse, to: store}
  - {from: parse, to: store, when: is_big}
#   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ duplicate_edge: duplicate edge from `parse` to `store`
#= remove one; `store` would get each message twice
outputs: [store]
