start: list
executors:
  list: {input: u64, output: Vec<u64>}
  item: {input: u64, output: u64}
  add: {input: Vec<u64>, output: u64}
edges:
  - {from: list, each: item, to: add, limit: 64}
outputs: [add]
