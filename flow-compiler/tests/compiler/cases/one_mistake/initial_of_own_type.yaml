state:
  order: {type: crate::Order, initial: 1}
#                                      ^ invalid_value: the file cannot spell a value of the Rust type `crate::Order`
#= leave it out, and it starts as its `Default`
start: parse
executors:
  parse: {input: u64, output: u64}
outputs: [parse]
