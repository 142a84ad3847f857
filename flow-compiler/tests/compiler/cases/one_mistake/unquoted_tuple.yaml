start: parse
executors:
  parse: {input: (u64, bool, char), output: u64}
#                ^^^^^^^^^^^^^^^^^ syntax: between `{` and `}`, a comma ends the value
#= put it in quotes: '(u64, bool, char)'
  store: {input: u64, output: u64}
edges:
  - {from: parse, to: store}
outputs: [store]
