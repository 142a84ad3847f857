name: support
name: again
#< duplicate_key: duplicate key `name`
#= rename or remove one of them
maxsteps: 10
#< unknown_key: unknown key `maxsteps` in the workflow
#= did you mean `maxSteps`?
types:
  Verdict: {oneOf: {approved: String, rejected: String}}
  Ticket: {id: u64, body: Strng}
#                         ^^^^^ unknown_type: unknown type `Strng`
#= did you mean `String`?
state:
  total: {type: u8, initial: -1}
#                            ^^ type_mismatch: expected a value of type `u8`, found `-1`
#= write a whole number from 0 to 255, or change the type
start: classify
executors:
  classify: {input: Ticket, output: String, writes: [totals]}
#                                                    ^^^^^^ unknown_state_key: unknown state key `totals`
#= did you mean `total`?
  count: {input: u64, output: u64}
# ^^^^^ unused_result: the `u64` from executor `count` goes nowhere
#= add an edge from `count`, list it under `outputs`, or make its result `()`
  judge: {input: String, output: Verdict}
  send: {input: String, output: String}
  orphan: {input: bool, output: ()}
# ^^^^^^ unreachable_executor: executor `orphan` is never reached from `start`
#= add an edge to `orphan`, or remove it
  ping: {input: String, output: String}
  pong: {input: String, output: String}
edges:
  - {from: classify, to: count}
#   ^^^^^^^^^^^^^^^^^^^^^^^^^^^ type_mismatch: `classify` sends `String`, but `count` takes `u64`
#= make `count` take `String`, or put an executor between them that converts
  - {from: classify, to: judge}
  - {from: classify, to: judge}
#   ^^^^^^^^^^^^^^^^^^^^^^^^^^^ duplicate_edge: duplicate edge from `classify` to `judge`
#= remove one; `judge` would get each message twice
  - {from: judge, match: {approved: send}}
#   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ missing_variant: this `match` on `Verdict` misses `rejected`
#= add `rejected: <executor>`, or `rejected: []` to drop those messages
  - {chain: [send, ping, pong, ping]}
#                              ^^^^ endless_cycle: the cycle through `ping` and `pong` has no way out
#= make one of its edges conditional with `when`, `switch` or `match`, so that a message can leave it
