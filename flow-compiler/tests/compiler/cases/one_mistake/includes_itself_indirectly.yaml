start: inner
executors:
  inner: {workflow: ../parts/includes_parent.yaml}
outputs: [inner]
