start: split
executors:
  split: {input: (), output: ()}
  slow: {input: (), output: u8}
  fast: {input: (), output: u8}
  next: {input: u8, output: u8}
edges:
  - {from: split, to: [fast, slow]}
  - {from: fast, to: next}
outputs: [slow, fast, next]
