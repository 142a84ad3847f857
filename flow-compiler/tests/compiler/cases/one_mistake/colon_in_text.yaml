description: Note: this
#                ^ syntax: invalid YAML: mapping values are not allowed in this context
#= if the `: ` is part of a text, put the text in quotes; otherwise check the indentation
start: parse
executors:
  parse: {input: u64, output: u64}
  store: {input: u64, output: u64}
edges:
  - {from: parse, to: store}
outputs: [store]
