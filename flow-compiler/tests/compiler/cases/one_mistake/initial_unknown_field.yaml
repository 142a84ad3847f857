types:
  Point: {x: u8, y: u8}
state:
  at: {type: Point, initial: {x: 1, z: 2}}
#                                   ^ unknown_key: `Point` has no field `z`
#= its fields are `x` and `y`
start: parse
executors:
  parse: {input: u64, output: u64}
outputs: [parse]
