maxSteps: 1_000_000
start: spin
executors:
  spin: {input: u32, output: u32}
edges:
  - {from: spin, to: spin, when: is_positive}
