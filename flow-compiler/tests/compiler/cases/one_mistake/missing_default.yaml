start: parse
executors:
  parse: {input: u64, output: u64}
  big: {input: u64, output: u64}
  small: {input: u64, output: u64}
edges:
  - {from: parse, switch: [{when: is_big, to: big}]}
#   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ missing_default: the switch after `parse` has no `default`
#= add `default: <executor>` beside `switch`, or `default: []` to drop the other messages
outputs: [big, small]
