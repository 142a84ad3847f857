start: no
executors:
  no: {input: u64, output: u64}
  on: {input: u64, output: u64}
  010: {input: u64, output: u64}
  null: {input: u64, output: u64}
  1.10: {input: u64, output: u64}
edges:
  - {chain: [no, on, 010, null, 1.10]}
outputs: [1.10]
