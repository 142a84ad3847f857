start: a
executors:
  a: {input: u64, output: u64, value: 1, retry: 2}
#                                        ^^^^^ conflicting_keys: `retry` does not go with `value`
#= `value` takes `input`, `output`, `spawn`, `reads`, `onError` and `description` beside it
outputs: [a]
