start: split
executors:
  split: {input: (), output: ()}
  left: {input: (), output: ()}
  right: {workflow: inner.yaml}
edges:
  - {from: split, to: [left, right]}
