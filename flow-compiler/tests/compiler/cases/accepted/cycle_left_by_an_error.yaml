start: poll
executors:
  poll: {input: u64, output: u64, onError: stop}
  stop: {input: Failure, output: ()}
edges:
  - {from: poll, to: poll}
