start: parse
executors:
  parse: {input: String, output: u64}
outputs: [parse]
