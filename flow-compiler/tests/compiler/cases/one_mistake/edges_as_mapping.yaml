start: parse
executors:
  parse: {input: u64, output: u64}
  store: {input: u64, output: u64}
edges:
  from: parse
# ^^^^^^^^^^^ invalid_value: expected a list, found a mapping
#= for example: - {from: a, to: b}
  to: store
outputs: [store]
