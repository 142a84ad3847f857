start: a
executors:
  a: {input: u64, output: (), retry: 2, actions: [{kind: Question, question: Hm, variable: Local.x}]}
#                             ^^^^^ conflicting_keys: `a` may wait for an answer, so it cannot start over
#= put `retry` on the executors or the actions inside it
