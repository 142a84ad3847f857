start: a
executors:
  a: {input: u64, output: Vec<u64>}
  b: {input: String, output: u64}
  c: {input: Vec<u64>, output: ()}
edges:
  - {from: a, each: b, to: c}
#                   ^ type_mismatch: each item from `a` is `u64`, but `b` takes `String`
#= make `b` take `u64`, or put an executor between them that converts
