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
    when: =Message.priority = "hihg"
#                             ^^^^^^ unknown_name: the enum has no value `hihg`
#= did you mean `high`?
