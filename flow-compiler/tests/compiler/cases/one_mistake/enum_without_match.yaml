types:
  Verdict: {oneOf: {approved: u64, rejected: u64}}
start: judge
executors:
  judge: {input: u64, output: Verdict}
  send: {input: u64, output: u64}
edges:
  - {from: judge, to: send}
#   ^^^^^^^^^^^^^^^^^^^^^^^ type_mismatch: `judge` sends `Verdict`, but `send` takes `u64`
#= use `match` to hand on the payload of a variant
outputs: [send]
