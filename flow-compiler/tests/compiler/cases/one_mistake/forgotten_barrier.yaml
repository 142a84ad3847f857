start: split
executors:
  split: {input: u8, output: u16}
  price: {input: u16, output: u32}
  stock: {input: u16, output: bool}
  quote: {input: "(u32, bool)", output: String}
# ^^^^^ unreachable_executor: executor `quote` is never reached from `start`
#= is an edge from `price` and `stock` to `quote` missing?
edges:
  - {from: split, to: [price, stock]}
outputs: [quote]
