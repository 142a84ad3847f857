start: list
executors:
  list: {input: Vec<Vec<u64>>, sends: Vec<u64>}
  square: {input: u64, output: u64}
  gather: {input: Vec<u64>, output: Vec<u64>, value: =Message}
edges:
  - {from: list, each: square, to: gather, limit: 3}
outputs: [gather]
