start: parse
executors:
  parse: {input: u64, output: u64}
  big: {input: u64, output: u64}
  small: {input: u64, output: u64}
edges:
  - {from: parse, switch: [{when: is_big, to: big}, {when: is_big, to: small}], default: []}
#                                                          ^^^^^^ duplicate_edge: the case `is_big` is never taken: an earlier one has the same condition
#= to send to both targets, list them in one case: `to: [a, b]`
outputs: [big, small]
