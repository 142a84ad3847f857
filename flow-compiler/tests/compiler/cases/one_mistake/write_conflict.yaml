state:
  total: u64
start: split
executors:
  split: {input: u64, output: u64}
  left: {input: u64, output: (), writes: [total]}
  right: {input: u64, output: (), writes: [total]}
# ^^^^^ write_conflict: `left` and `right` both write `total` in the same superstep
#= give the key a `merge`: `sum`, `append`, `min`, `max`, `last`, or one written in Rust
edges:
  - {from: split, to: [left, right]}
