allow: [everything]
#       ^^^^^^^^^^ invalid_value: `everything` is not a check that can be turned off
#= a file can allow `unknown_key`, `unset_variable` and `unreachable_action`
start: parse
executors:
  parse: {input: u64, output: u64}
outputs: [parse]
