start: parse
executors:
  parse: {input: u64, output: u64}
	store: {input: u64, output: u64}
#^ syntax: invalid YAML: tabs disallowed within this context (block indentation)
#= indent with spaces, not tabs
edges:
  - {from: parse, to: store}
outputs: [store]
