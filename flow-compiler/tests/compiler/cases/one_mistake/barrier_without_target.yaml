start: split
executors:
  split: {input: u64, output: u64}
  left: {input: u64, output: u64}
  right: {input: u64, output: u64}
  join: {input: Vec<u64>, output: ()}
edges:
  - {from: split, to: [left, right]}
  - {from: [left, right]}
#   ^^^^^^^^^^^^^^^^^^^^^ missing_key: this edge has no `to`
#= name its target with `to`, or choose one with `switch` or `match`
