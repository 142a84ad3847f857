start: parse
executors:
  parse: {input: !type u64, output: u64}
#                      ^^^ syntax: the YAML tag `!type` has no meaning here
#= to begin a text with `!`, put it in quotes
  store: {input: u64, output: u64}
edges:
  - {from: parse, to: store}
outputs: [store]
