types:
  Priority: [low, high]
  Ticket: {id: u64, priority: Priority}
state: {limit: u64}
start: first
executors:
  first:
    input: Ticket
    output: ()
    actions: [{kind: SetVariable, variable: State.limit, value: 1}]
#                                           ^^^^^^^^^^^ read_only: `State.limit` can only be read
#= keep the value in a variable of your own, under `Local`
outputs: [first]
