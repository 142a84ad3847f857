start: a
executors:
  a: {input: u64, output: (), retry: {attempts: 2, backoff: 1m, maxBackoff: 1s}}
#                                                                           ^^ invalid_value: `maxBackoff` is below `backoff`
#= the wait starts at `backoff`, and grows from there
