name: refund
description: Pays a small refund at once, and a large one when a person has approved it.
types:
  Claim: {order: u64, dollars: u32}
  Decision: [approved, declined]
state:
  order: u64
  dollars: u32
start: receive
executors:
  receive: {input: Claim, output: Claim, writes: [order, dollars]}
  review:  {request: Claim, response: Decision}
  waive:   {input: Claim, output: Decision, value: approved}
  settle:  {input: Decision, output: String, reads: [order, dollars]}
edges:
  - from: receive
    switch: [{when: =Message.dollars > 100, to: review}]
    default: waive
  - {from: review, to: settle}
  - {from: waive, to: settle}
outputs: [settle]
