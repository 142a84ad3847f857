start: a
executors:
  a: {input: u64, output: (), onError: recovr}
#                                      ^^^^^^ unknown_executor: unknown executor `recovr`
#= did you mean `recover`?
  recover: {input: Failure, output: ()}
