start: parse
executors:
  parse: {input: u64, output: u64}
  store: {input: u64, output: u64}
# ^^^^^ unreachable_executor: executor `store` is never reached from `start`
#= is the edge `{from: parse, to: store}` missing?
outputs: [store]
