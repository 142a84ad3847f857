start: split
executors:
  split: {input: u64, output: u64}
  left: {input: u64, output: bool}
  right: {input: u64, output: u64}
  join: {input: "(u64, bool)", output: ()}
edges:
  - {from: split, to: [left, right]}
  - {from: [left, right], to: join}
#   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ type_mismatch: this barrier gives `(bool, u64)`, but `join` takes `(u64, bool)`
#= a tuple follows the order of `from`; reorder one of them
