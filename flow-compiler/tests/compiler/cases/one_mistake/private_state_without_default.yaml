types:
  Level: [low, high]
start: parse
executors:
  parse: {input: u64, output: u64, state: Level}
#                                         ^^^^^ invalid_type: private state starts as its type's default, and `Level` has none
#= write `Option<Level>`
  store: {input: u64, output: u64}
edges:
  - {from: parse, to: store}
outputs: [store]
