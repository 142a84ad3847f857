start: a
executors:
  a: {input: u64, output: (), retry: {backoff: 1s}}
#                             ^^^^^ missing_key: `retry` has no `attempts`
#= give the most attempts, as in `attempts: 3`
