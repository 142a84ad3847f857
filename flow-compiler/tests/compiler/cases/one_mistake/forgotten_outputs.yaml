types:
  Verdict: {oneOf: {yes: u16, no: String}}
start: judge
executors:
  judge: {input: u8, output: Verdict}
  ship: {input: u16, output: String}
# ^^^^ unused_result: the `String` from executor `ship` goes nowhere
#= add an edge from `ship`, list it under `outputs`, or make its result `()`
  refuse: {input: String, output: String}
edges:
  - {from: judge, match: {yes: ship, no: refuse}}
