start: parse
executors:
  parse: {input: u64, output: String}
  big: {input: u64, output: u64}
  small: {input: u64, output: u64}
edges:
  - {from: parse, switch: [{when: is_big, to: big}], default: small}
#                                             ^^^ type_mismatch: `parse` sends `String`, but `big` takes `u64`
#= make `big` take `String`, or put an executor between them that converts
outputs: [big, small]
