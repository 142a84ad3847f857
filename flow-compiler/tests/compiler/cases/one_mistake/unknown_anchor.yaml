start: parse
executors:
  parse: *step
#        ^ syntax: invalid YAML: while parsing node, found unknown anchor
#= an anchor (`&name`) comes before its aliases; to begin a text with `*`, put it in quotes
  store: {input: u64, output: u64}
edges:
  - {from: parse, to: store}
outputs: [store]
