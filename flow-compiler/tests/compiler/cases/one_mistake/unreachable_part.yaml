start: parse
executors:
  parse: {input: u64, output: u64}
  orphan: {input: u64, output: u64}
# ^^^^^^ unreachable_executor: executor `orphan` is never reached from `start`
#= add an edge to `orphan`, or remove it
  after: {input: u64, output: u64}
edges:
  - {from: orphan, to: after}
outputs: [parse, after]
