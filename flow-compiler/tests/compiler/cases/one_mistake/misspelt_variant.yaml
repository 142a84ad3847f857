types:
  Verdict: {oneOf: {approved: u64, rejected: u64}}
start: judge
executors:
  judge: {input: u64, output: Verdict}
  send: {input: u64, output: u64}
  redo: {input: u64, output: u64}
edges:
  - {from: judge, match: {aproved: send, rejected: redo}}
#                         ^^^^^^^ unknown_variant: `Verdict` has no variant `aproved`
#= did you mean `approved`?
outputs: [send, redo]
