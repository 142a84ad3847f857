state:
  last: {type: u64}
start: a
executors:
  a: {input: u64, output: Vec<u64>}
  b: {input: u64, output: u64, writes: [last]}
  c: {input: Vec<u64>, output: ()}
edges:
  - {from: a, each: b, to: c}
#   ^^^^^^^^^^^^^^^^^^^^^^^^^ write_conflict: `b` runs for each item, and each would write `last`
#= give the key a `merge`
