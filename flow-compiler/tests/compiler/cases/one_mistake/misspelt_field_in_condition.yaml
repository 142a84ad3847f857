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
    when: =Message.idd > 1
#                  ^^^ unknown_field: `Ticket` has no field `idd`
#= did you mean `id`?
