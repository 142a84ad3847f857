start: a
executors:
  a: {input: u64, output: Vec<u64>}
  b: {input: u64, output: u64}
  c: {input: u64, output: ()}
edges:
  - {from: a, each: b, to: c}
#                          ^ type_mismatch: the results of `b` are `Vec<u64>`, but `c` takes `u64`
#= make `c` take `Vec<u64>`, or put an executor between them that converts
