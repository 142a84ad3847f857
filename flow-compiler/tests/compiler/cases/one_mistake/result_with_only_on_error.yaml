start: a
executors:
  a: {input: u64, output: u64, onError: b}
# ^ unused_result: the `u64` from executor `a` goes nowhere
#= add an edge from `a`, list it under `outputs`, or make its result `()`
  b: {input: Failure, output: ()}
