start: parse
executors:
  parse: {input: super::Order, output: u64}
#                ^^^^^^^^^^^^ invalid_type: the path `super::Order` depends on where it stands
#= start it with `crate::` or with the name of a crate
  store: {input: u64, output: u64}
edges:
  - {from: parse, to: store}
outputs: [store]
