types:
  Ticket: {id: u64}
start: parse
executors:
  parse: {input: Vec<Tikcet>, output: u64}
#                    ^^^^^^ unknown_type: unknown type `Tikcet`
#= did you mean `Ticket`?
  store: {input: u64, output: u64}
edges:
  - {from: parse, to: store}
outputs: [store]
