types:
  Never: []
#        ^^ invalid_type: an enum needs at least one variant
#= for example: [low, high]
start: parse
executors:
  parse: {input: u64, output: u64}
outputs: [parse]
