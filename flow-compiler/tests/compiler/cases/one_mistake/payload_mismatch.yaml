types:
  Verdict: {oneOf: {approved: u64, rejected: u64}}
start: judge
executors:
  judge: {input: u64, output: Verdict}
  send: {input: u64, output: u64}
  redo: {input: bool, output: u64}
edges:
  - {from: judge, match: {approved: send, rejected: redo}}
#                                                   ^^^^ type_mismatch: variant `rejected` hands on `u64`, but `redo` takes `bool`
#= make `redo` take `u64`, or put an executor between them that converts
outputs: [send, redo]
