start: inner
executors:
  inner: {workflow: broken.yaml}
outputs: [inner]
