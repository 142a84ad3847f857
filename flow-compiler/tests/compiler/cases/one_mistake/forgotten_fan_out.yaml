start: split
executors:
  split: {input: u8, output: u16}
  price: {input: u16, output: u32}
# ^^^^^ unreachable_executor: executor `price` is never reached from `start`
#= is an edge from `split` to `price` and `stock` missing?
  stock: {input: u16, output: bool}
  quote: {input: "(u32, bool)", output: String}
edges:
  - {from: [price, stock], to: quote}
outputs: [quote]
