# Its two outputs differ in type.
start: label
executors:
  label: {input: u64, output: String}
  parse: {input: String, output: u64}
  confirm: {workflow: confirm.yaml}
edges:
  - {chain: [label, parse, confirm]}
outputs: [label, confirm]
