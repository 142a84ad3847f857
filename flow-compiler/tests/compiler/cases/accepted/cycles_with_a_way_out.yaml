start: poll
executors:
  poll: {input: u64, sends: u64}
  ask: {request: u64, response: u64}
  retry: {input: u64, output: u64}
# ^^^^^ held_branch: `retry` follows `ask`, but may wait for `poll` too
#= `schedule: eager` would not free it, because it has several senders, whose order must not depend on timing
edges:
  - {from: poll, to: [poll, ask]}
  - {chain: [ask, retry, ask]}
  - {from: retry, to: retry, when: is_due}
