allow: [unknown_key]
team: billing
start: parse
executors:
  parse: {input: u64, output: (), owner: billing}
