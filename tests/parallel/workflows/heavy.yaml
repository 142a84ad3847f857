state:
  factor: {type: u64, initial: 3}
  other: {type: u64}
start: fork
executors:
  fork: {input: u64, output: u64, value: =Message}
  left: {input: u64, output: u64, spawn: true, reads: [factor], state: u64}
  right: {input: u64, output: u64, spawn: true}
edges:
  - {from: fork, to: [left, right]}
outputs: [left, right]
