start: a
executors:
  a: {request: u64, response: (), onError: b}
# ^ missing_key: executor `a` has no `timeout`
#= a request fails only by timing out, as after `timeout: 2d`
  b: {input: Failure, output: ()}
