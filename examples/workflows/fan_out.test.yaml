x-order: &order {product: lamp, quantity: 2}

scenarios:
  the offer follows both look-ups:
    input: *order
    executors:
      receive: [*order]
      get_price: [{cents: 2400}]
      check_stock: [on_hand]
      offer: [Two lamps for $48]
    expect:
      outputs: [Two lamps for $48]
      calls: [{executor: receive}, {executor: get_price}, {executor: check_stock}, {executor: offer}]

  no offer is made without a price:
    input: *order
    executors:
      receive: [*order]
      get_price: [{$error: the price list is down}]
      check_stock: [on_hand]
    expect:
      error: the price list is down
      outputs: []
