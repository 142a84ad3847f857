start: parse
executors:
  parse: {input: u64, output: Nope}
#                             ^^^^ unknown_type: unknown type `Nope`
#= declare it under `types`, or give the path of a Rust type, as in `crate::Nope`
outputs: [parse]
