state:
  total: u64
  secret: u64
start: count
executors:
  count: {input: (), output: (), reads: [total]}
