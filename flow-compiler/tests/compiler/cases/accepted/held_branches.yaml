state:
  seen: {type: u64, merge: sum}
start: fork
executors:
  fork: {input: u64, output: u64}
  slow: {input: u64, output: (), writes: [seen]}
  first: {input: u64, output: u64}
  second: {input: u64, output: u64}
# ^^^^^^ held_branch: `second` follows `first`, but may wait for `slow` too
#= with `schedule: eager` it starts at once, even if the other then fails
  third: {input: u64, output: ()}
  reader: {input: u64, output: (), reads: [seen]}
# ^^^^^^ held_branch: `reader` follows `first`, but may wait for `slow` too
#= `schedule: eager` would not free it, because it reads `seen`, which `slow` may yet write
edges:
  - {from: fork, to: [slow, first]}
  - chain: [first, second, third]
  - {from: first, to: reader}
