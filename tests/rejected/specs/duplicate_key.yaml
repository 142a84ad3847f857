start: parse
executors:
  parse: {input: u64, output: u64}
  parse: {input: u64, output: u64}
outputs: [parse]
