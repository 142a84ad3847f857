types:
  Parse: {id: u64}
start: parse
executors:
  parse: {input: u64, output: u64}
# ^^^^^ name_collision: executor `parse` and type `Parse` would both be `Parse` in Rust
#= rename one of them
outputs: [parse]
