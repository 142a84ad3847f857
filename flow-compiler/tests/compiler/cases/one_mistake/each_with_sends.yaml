start: a
executors:
  a: {input: u64, output: Vec<u64>}
  b: {input: u64, sends: u64}
  c: {input: Vec<u64>, output: ()}
edges:
  - {from: a, each: b, to: c}
#   ^^^^^^^^^^^^^^^^^^^^^^^^^ conflicting_keys: `b` runs for each item, so it must give one result for each
#= write `output` in place of `sends`, with a `Vec` or an `Option` if need be
