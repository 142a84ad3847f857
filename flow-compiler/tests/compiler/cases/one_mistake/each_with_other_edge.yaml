start: a
executors:
  a: {input: u64, output: Vec<u64>}
  b: {input: u64, output: u64}
  c: {input: Vec<u64>, output: ()}
  d: {input: u64, output: ()}
edges:
  - {from: a, each: b, to: c}
#   ^^^^^^^^^^^^^^^^^^^^^^^^^ conflicting_keys: `b` runs for each item, so it can have no other edge
#= give the other edge an executor of its own; for several steps an item, use a sub-workflow
  - {from: b, to: d}
