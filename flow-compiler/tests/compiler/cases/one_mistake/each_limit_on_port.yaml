start: a
executors:
  a: {input: u64, output: Vec<u64>}
  b: {request: u64, response: u64}
  c: {input: Vec<u64>, output: ()}
edges:
  - {from: a, each: b, to: c, limit: 2}
#   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ conflicting_keys: `b` runs for each item, and asks about all of them at once
#= remove `limit`
