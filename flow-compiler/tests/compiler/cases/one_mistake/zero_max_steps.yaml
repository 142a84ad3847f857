maxSteps: 0
#         ^ invalid_value: expected a whole number above 0, found `0`
#= for example: maxSteps: 100
start: parse
executors:
  parse: {input: u64, output: u64}
outputs: [parse]
