start: pick
executors:
  pick: {input: u64, output: u64}
  left: {input: u64, output: u64}
  right: {input: u64, output: u64}
  join: {input: Vec<u64>, output: u64}
edges:
  - {from: pick, switch: [{when: is_first, to: left}], default: right}
  - {from: left, to: pick}
  - {from: [left, right], to: join}
outputs: [join]
