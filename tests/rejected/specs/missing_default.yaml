start: parse
executors:
  parse: {input: u64, output: u64}
  big: {input: u64, output: u64}
  small: {input: u64, output: u64}
edges:
  - {from: parse, switch: [{when: is_big, to: big}]}
outputs: [big, small]
