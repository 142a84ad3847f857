start: split
executors:
  split: {input: u8, output: u16}
  price: {input: u16, output: u32}
  stock: {input: u16, output: bool}
  quote: {input: "(u32, bool)", output: String}
edges:
  - {from: split, to: [price, stock]}
  - {from: [price, price], to: quote}
#                  ^^^^^ duplicate_key: `price` is listed twice in `from`
#= remove one of them
outputs: [quote]
