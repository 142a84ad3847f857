state:
  total: u64
start: pick
executors:
  pick: {input: u64, output: u64}
  left: {input: u64, output: (), writes: [total]}
  right: {input: u64, output: (), writes: [total]}
edges:
  - {from: pick, switch: [{when: is_big, to: left}], default: right}
