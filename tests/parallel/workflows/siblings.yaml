start: fork
executors:
  fork: {input: String, output: String, value: =Message}
  hasty: {input: String, output: (), timeout: 50ms}
  inner: {workflow: twice.yaml, retry: {attempts: 2, backoff: 10ms}}
edges:
  - {from: fork, to: [hasty, inner]}
outputs: [inner]
