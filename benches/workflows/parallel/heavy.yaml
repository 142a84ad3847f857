start: fork
executors:
  fork: {input: u64, output: u64, value: =Message}
  left: {input: u64, output: u64, spawn: true}
  right: {input: u64, output: u64, spawn: true}
edges:
  - {from: fork, to: [left, right]}
outputs: [left, right]
