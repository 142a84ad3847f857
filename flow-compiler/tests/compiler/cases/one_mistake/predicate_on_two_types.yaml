start: parse
executors:
  parse: {input: u64, output: u64}
  show: {input: u64, output: String}
  print: {input: String, output: ()}
edges:
  - {from: parse, to: show, when: is_big}
  - {from: show, to: print, when: is_big}
#                                 ^^^^^^ type_mismatch: predicate `is_big` is given both `u64` and `String`
#= give one of the two another name
