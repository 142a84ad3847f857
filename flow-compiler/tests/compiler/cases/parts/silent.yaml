start: log
executors:
  log: {input: u64, output: ()}
