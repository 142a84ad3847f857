types:
  Ticket: {id: u64}
start: parse
executors:
  parse: {input: Vec<Tikcet>, output: u64}
  store: {input: u64, output: u64}
edges:
  - {from: parse, to: store}
outputs: [store]
