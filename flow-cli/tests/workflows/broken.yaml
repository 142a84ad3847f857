start: prase
executors:
  parse: {input: Strng, output: u64}
outputs: [parse]
