start: split
executors:
  split: {input: u64, output: u64}
  left: {input: u64, output: u64}
  right: {input: u64, output: u64}
  join: {input: Vec<u64>, output: u64}
edges:
  - {from: split, to: [left, right]}
  - {from: [left, right], to: join, when: is_big}
#                                   ^^^^ conflicting_keys: `when` does not go with `from: [..]`
#= `from: [..]` takes `to` and `label` beside it
outputs: [join]
