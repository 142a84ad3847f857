start: split
executors:
  split: {input: u8, output: u16}
  price: {input: u16, output: u32}
  stock: {input: u16, output: bool}
  quote: {input: "(u32, bool)", output: String}
edges:
  - {from: split, to: [price, stock]}
  - {from: price, to: quote}
#   ^^^^^^^^^^^^^^^^^^^^^^^^ type_mismatch: `price` sends `u32`, but `quote` takes `(u32, bool)`
#= make `quote` take `u32`, or put an executor between them that converts
outputs: [quote]
