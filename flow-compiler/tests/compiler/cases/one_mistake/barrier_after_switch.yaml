start: split
executors:
  split: {input: u64, output: u64}
  left: {input: u64, output: u64}
  right: {input: u64, output: u64}
  join: {input: Vec<u64>, output: u64}
edges:
  - {from: split, switch: [{when: is_big, to: left}], default: right}
  - {from: [left, right], to: join}
#   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ barrier_never_fills: the barrier before `join` can never fill: a run takes the way to `left` or the way to `right`, never both
#= a barrier waits for all its sources; to go on after whichever runs, write one edge for each
outputs: [join]
