types:
  Order Line: {id: u64}
# ^^^^^^^^^^ invalid_type: `Order Line` is not a name that a type can have
#= choose a name of your own from letters and digits, as in `OrderLine`
start: parse
executors:
  parse: {input: Order Line, output: u64}
  store: {input: u64, output: u64}
edges:
  - {from: parse, to: store}
outputs: [store]
