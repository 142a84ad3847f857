types:
  Priority: [low, high]
  Ticket: {id: u64, priority: Priority}
state: {limit: u64}
start: first
executors:
  first: {input: Ticket, output: Ticket}
  second: {input: Ticket, output: ()}
edges:
  - from: first
    to: second
    when: =Message.id > State.limt
#                             ^^^^ unknown_field: the shared state has no key `limt`
#= did you mean `limit`?
