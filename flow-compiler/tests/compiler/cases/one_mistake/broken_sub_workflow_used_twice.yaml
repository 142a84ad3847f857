start: one
executors:
  one: {workflow: ../parts/broken.yaml}
  two: {workflow: ../parts/broken.yaml}
edges:
  - {from: one, to: two}
outputs: [two]
