start: split
executors:
  split: {input: u64, output: u64}
  left: {input: u64, output: u64}
  right: {input: u64, output: u64}
  join: {input: Vec<u64>, output: u64}
edges:
  - {from: split, switch: [{when: is_big, to: left}], default: right}
  - {from: [left, right], to: join}
outputs: [join]
