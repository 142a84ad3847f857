start: first
executors:
  first: {workflow: parts/check.yaml}
  second: {workflow: parts/check.yaml}
  note: {input: String, output: String}
edges:
  - {from: first, match: {confirm: second, label: note}}
  - {from: second, match: {confirm: [], label: note}}
outputs: [note]
