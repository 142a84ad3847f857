start: a
executors:
  a: {input: u64, output: u64}
  b: {input: u64, output: u64}
  c: {input: Vec<u64>, output: ()}
edges:
  - {from: a, each: b, to: c}
#   ^^^^^^^^^^^^^^^^^^^^^^^^^ type_mismatch: `each` needs a list, but `a` sends `u64`
#= make `a` send a `Vec`, or write a plain edge
