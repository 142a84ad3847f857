start: a
executors:
  a: {input: u64, output: Vec<u64>}
  b: {input: u64, output: u64}
  c: {input: Vec<u64>, output: ()}
edges:
  - {from: a, each: b, to: c, limit: 0}
#                                    ^ invalid_value: expected a whole number above 0, found `0`
#= for example: limit: 100
