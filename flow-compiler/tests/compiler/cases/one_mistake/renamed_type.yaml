types:
  Case: {id: u64}
start: parse
executors:
  parse: {input: Ticket, output: Ticket}
#                ^^^^^^ unknown_type: unknown type `Ticket`
#= declare it under `types`, or give the path of a Rust type, as in `crate::Ticket`
  store: {input: Ticket, output: ()}
edges:
  - {from: parse, to: store}
