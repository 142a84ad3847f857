start: parse
executors:
  parse: {input: u64, output: u64}
  parse: {input: u64, output: u64}
# ^^^^^ duplicate_key: duplicate key `parse`
#= rename or remove one of them
outputs: [parse]
