start: parse
executors:
  parse: {input: u64, output: u64}
  store: {input: u64, output: u64}
edges:
  - {from: parse, to: store}
outputs: [store]
---
name: other
#< syntax: a second YAML document starts here
#= a file holds one workflow; remove the `---` above, or split the file
