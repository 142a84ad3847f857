start: parse
executors:
  parse: {input: u64, output: u64}
  orphan: {input: u64, output: u64}
  after: {input: u64, output: u64}
edges:
  - {from: orphan, to: after}
outputs: [parse, after]
