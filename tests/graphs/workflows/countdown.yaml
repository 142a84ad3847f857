maxSteps: 5
start: tick
executors:
  tick: {input: u64, output: u64}
edges:
  - {from: tick, to: tick, when: is_positive}
outputs: [tick]
