name: hurried
start: inner
executors:
  inner: {workflow: plain.yaml, timeout: 3s}
outputs: [inner]
