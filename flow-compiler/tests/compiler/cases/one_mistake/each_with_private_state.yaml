start: a
executors:
  a: {input: u64, output: Vec<u64>}
  b: {input: u64, output: u64, state: u64}
  c: {input: Vec<u64>, output: ()}
edges:
  - {from: a, each: b, to: c}
#   ^^^^^^^^^^^^^^^^^^^^^^^^^ conflicting_keys: `b` runs for each item, so it can have no private `state`
#= several items run at once; use a key of the shared state with a `merge`
