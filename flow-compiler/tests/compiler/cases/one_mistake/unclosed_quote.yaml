start: "parse
#      ^ syntax: invalid YAML: unclosed quote
#= close this quote
executors:
  parse: {input: u64, output: u64}
  store: {input: u64, output: u64}
edges:
  - {from: parse, to: store}
outputs: [store]
