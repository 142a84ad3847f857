start: split
executors:
  split: {input: u64, output: u64}
  left: {input: bool, output: ()}
  right: {input: char, output: ()}
edges:
  - {from: split, to: [left, right]}
#                      ^^^^ type_mismatch: `split` sends `u64`, but `left` takes `bool`
#= make `left` take `u64`, or put an executor between them that converts
#                            ^^^^^ type_mismatch: `split` sends `u64`, but `right` takes `char`
#= make `right` take `u64`, or put an executor between them that converts
