start: left
executors:
  left: {input: u64, output: u64}
  right: {input: u64, output: u64}
  join: {input: Vec<u64>, output: u64}
edges:
  - {from: [left, right], to: join}
#   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ barrier_never_fills: the barrier before `join` can never fill: `right` can only run after it has filled
#= give `right` another way in, or take it out of the barrier
  - {from: join, to: right, when: is_big}
outputs: [join]
