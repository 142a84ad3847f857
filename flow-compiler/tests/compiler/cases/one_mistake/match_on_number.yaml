start: parse
executors:
  parse: {input: u64, output: u64}
  store: {input: u64, output: u64}
edges:
  - {from: parse, match: {some: store}}
#   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ type_mismatch: `match` needs variants, but `parse` sends `u64`
#= it takes an enum from `types` or an `Option`; to choose by a condition, use `switch`
outputs: [store]
