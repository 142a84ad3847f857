name: approval
description: Pays a small refund at once, and asks a person about a large one.
types:
  Refund: {order: u64, dollars: u32}
  Decision: {oneOf: {approved: Refund, declined: Refund}}
start: receive
executors:
  receive: {input: Refund, output: Refund}
  review:  {request: Refund, response: Decision}   # a request port: it has no handler
  pay:     {input: Refund, output: String}
  decline: {input: Refund, output: String}
edges:
  - from: receive
    switch:
      - {when: is_large, to: review}
    default: pay
  - {from: review, match: {approved: pay, declined: decline}}
outputs: [pay, decline]
