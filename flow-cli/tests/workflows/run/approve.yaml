name: approve
types:
  Order: {id: u64}
start: review
executors:
  review: {request: Order, response: bool}
outputs: [review]
