start: fork
executors:
  fork: {input: u64, output: u64, value: =Message}
  manager: {request: u64, response: String, timeout: 2d, onError: escalate}
  auditor: {request: u64, response: String, timeout: 5d}
  escalate: {input: Failure, output: String, value: '="no word from " & Message.executor'}
edges:
  - {from: fork, to: [manager, auditor]}
outputs: [manager, auditor, escalate]
