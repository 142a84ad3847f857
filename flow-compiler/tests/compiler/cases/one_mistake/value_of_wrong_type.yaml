types:
  Priority: [low, high]
  Ticket: {id: u64, priority: Priority}
state: {limit: u64}
start: first
executors:
  first:
    input: Ticket
    output: u64
    value: =[1, 2]
#           ^^^^^^ type_mismatch: expected a number, found a table of `Value`
outputs: [first]
