start: a
state:
  total: {type: u8, merge: summ}
#                          ^^^^ invalid_value: unknown merge `summ`
#= did you mean `sum`? A merge written in Rust needs a less similar name
executors:
  a: {input: u8, output: u8}
outputs: [a]
