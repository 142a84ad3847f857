allow: [everything]
#       ^^^^^^^^^^ invalid_value: `everything` is not a check that can be turned off
#= a graph file can allow `unknown_key`
start: parse
executors:
  parse: {input: u64, output: u64}
outputs: [parse]
