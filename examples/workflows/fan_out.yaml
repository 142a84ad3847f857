name: fan_out
description: Looks up a product's price and stock at the same time, then makes one offer of both.
types:
  Order: {product: String, quantity: u32}
  Price: {cents: u32}
  Stock: [on_hand, back_order]
start: receive
executors:
  receive:     {input: Order, output: Order}
  get_price:   {input: Order, output: Price}
  check_stock: {input: Order, output: Stock}
  offer:       {input: "(Price, Stock)", output: String}
edges:
  - {from: receive, to: [get_price, check_stock]}   # fan-out
  - {from: [get_price, check_stock], to: offer}     # barrier: a tuple, in this order
outputs: [offer]
