types:
  Priority: [low, high]
  Ticket: {id: u64, priority: Priority}
state: {limit: u64}
start: first
executors:
  first:
# ^^^^^ missing_key: executor `first` has no `value`
#= give its result after the actions, as in `value: =Local.answer`
    input: Ticket
    output: String
    actions: []
outputs: [first]
