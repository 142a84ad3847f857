state:
  total: u64
start: split
executors:
  split: {input: u64, output: u64}
  left: {input: u64, output: u64}
  right: {input: u64, output: u64}
  add: {input: u64, output: (), writes: [total]}
# ^^^ write_conflict: `add` gets two messages in one superstep, and writes `total` for each
#= give the key a `merge`: `sum`, `append`, `min`, `max`, `last`, or one written in Rust
edges:
  - {from: split, to: [left, right]}
  - {from: left, to: add}
  - {from: right, to: add}
