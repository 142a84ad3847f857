schedule: eager
state:
  seen: {type: u64, merge: sum}
start: fork
executors:
  fork: {input: u64, output: u64}
  slow: {input: u64, output: (), writes: [seen]}
  first: {input: u64, output: u64}
  second: {input: u64, output: u64}
  third: {input: u64, output: ()}
  reader: {input: u64, output: (), reads: [seen]}
# ^^^^^^ held_branch: `reader` follows `first`, but may wait for `slow` too
#= it cannot run ahead, because it reads `seen`, which `slow` may yet write
edges:
  - {from: fork, to: [slow, first]}
  - chain: [first, second, third]
  - {from: first, to: reader}
