types:
  Priority: [low, high]
  Ticket: {id: u64, priority: Priority}
state: {limit: u64}
start: first
executors:
  first:
    input: Ticket
    output: Ticket
    value: {id: =Message.id}
#          ^^^^^^^^^^^^^^^^^ type_mismatch: this `Ticket` has no `priority`
#= change the value or the type
outputs: [first]
