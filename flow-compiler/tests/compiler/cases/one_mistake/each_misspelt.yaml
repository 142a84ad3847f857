start: a
executors:
  a: {input: u64, output: Vec<u64>}
  b: {input: u64, output: u64}
  c: {input: Vec<u64>, output: ()}
edges:
  - {from: a, each: bb, to: c}
#                   ^^ unknown_executor: unknown executor `bb`
#= did you mean `b`?
