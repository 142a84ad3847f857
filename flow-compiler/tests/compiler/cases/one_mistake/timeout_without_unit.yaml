start: a
executors:
  a: {input: u64, output: (), timeout: 30}
#                                      ^^ invalid_value: `timeout` has no unit
#= write `30s` or `30ms`
