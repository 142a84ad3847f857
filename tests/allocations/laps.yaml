# The message holds a `String`, so a needless copy of it would count too.
types:
  Baton: (String, u32)
state:
  total: {type: u64, merge: sum}
start: first
executors:
  first: {input: Baton, output: Baton}
  second: {input: Baton, output: Baton, state: u64}
  third: {input: Baton, sends: Baton}
  tally: {input: Baton, output: Baton, writes: [total]}
  finish: {input: Baton, output: String}
edges:
  - chain: [first, second, third, tally]
  - {from: tally, switch: [{when: has_laps_left, to: first}], default: finish}
outputs: [finish]
