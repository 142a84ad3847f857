start: split
executors:
  split: {input: (), output: u8}
  early: {input: u8, output: u8}
  late: {input: u8, output: Vec<u8>}
  later: {input: u8, output: Vec<u8>}
  sink: {input: Vec<u8>, output: Vec<u8>}
edges:
  - {from: split, to: [later, late, early]}
  - {from: [early], to: sink}
  - {from: later, to: sink}
  - {from: late, to: sink}
outputs: [sink]
