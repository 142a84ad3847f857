state:
  log: {type: String, merge: sum}
#                            ^^^ type_mismatch: `sum` needs a number, but the key's type is `String`
#= use `last`, or a name of your own for a merge written in Rust
start: parse
executors:
  parse: {input: u64, output: u64}
outputs: [parse]
