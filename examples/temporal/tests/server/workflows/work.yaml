name: work
start: work
executors:
  work:
    input: String
    output: String
    retry: {attempts: 3, backoff: 20ms, maxBackoff: 1s}
    timeout: 5s
    onError: excuse
  excuse:
    input: Failure
    output: String
    value: "{Message.message}; attempts {Message.attempts}; timed out {Message.timed_out}"
outputs: [work, excuse]
