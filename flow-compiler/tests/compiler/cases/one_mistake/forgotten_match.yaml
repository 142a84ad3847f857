types:
  Verdict: {oneOf: {yes: u16, no: String}}
start: judge
executors:
  judge: {input: u8, output: Verdict}
  ship: {input: u16, output: String}
# ^^^^ unreachable_executor: executor `ship` is never reached from `start`
#= is an edge from `judge` to `ship` and `refuse` missing?
  refuse: {input: String, output: String}
outputs: [ship, refuse]
