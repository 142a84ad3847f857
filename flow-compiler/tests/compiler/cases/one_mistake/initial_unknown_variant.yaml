types:
  Level: [low, high]
state:
  level: {type: Level, initial: hihg}
#                               ^^^^ unknown_variant: `Level` has no variant `hihg`
#= did you mean `high`?
start: parse
executors:
  parse: {input: u64, output: u64}
outputs: [parse]
