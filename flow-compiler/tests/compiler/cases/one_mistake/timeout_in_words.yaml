start: a
executors:
  a: {input: u64, output: (), timeout: soon}
#                                      ^^^^ invalid_value: `timeout` must be a length of time, but is `soon`
#= give a number with `ms`, `s`, `m`, `h` or `d`, as in `30s` or `1h30m`
