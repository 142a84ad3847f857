types:
  Priority: [low, high]
  Ticket: {id: u64, priority: Priority}
state: {limit: u64}
start: first
executors:
  first:
    input: Ticket
    output: String
    agent: Writer
    prompt: Answer {Local.id}
#                   ^^^^^ unknown_name: unknown name `Local`
#= a formula in a graph reads `Message`, and the shared state as `State.key`
outputs: [first]
