state:
  log: {type: Vec<String>, merge: append}
start: feed
executors:
  feed: {input: Vec<String>, sends: String}
  call:
    input: String
    sends: String
    state: u32
    writes: [log]
    retry: {attempts: 4, backoff: 100ms, maxBackoff: 300ms}
    timeout: 1s
    onError: apologise
  apologise:
    input: Failure
    output: String
    value: "{Message.executor}: {Message.message} ({Message.attempts}, {Message.timed_out})"
edges:
  - {from: feed, to: call}
outputs: [call, apologise]
