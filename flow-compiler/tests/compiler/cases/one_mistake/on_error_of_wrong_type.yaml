start: a
executors:
  a: {input: u64, output: (), onError: b}
#                                      ^ type_mismatch: `onError` sends the built-in `Failure`, but `b` takes `String`
#= make `b` take `Failure`, or put an executor between them that converts
  b: {input: String, output: ()}
