state:
  level: {type: u8, initial: 256}
#                            ^^^ type_mismatch: expected a value of type `u8`, found `256`
#= write a whole number from 0 to 255, or change the type
start: parse
executors:
  parse: {input: u64, output: u64}
outputs: [parse]
