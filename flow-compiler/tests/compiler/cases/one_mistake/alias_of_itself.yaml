types:
  One: Vec<Other>
  Other: One
#        ^^^ invalid_type: the alias `One` is defined by itself
#= only a struct or a `oneOf` can hold its own type
start: parse
executors:
  parse: {input: u64, output: u64}
outputs: [parse]
