name: order
description: Three rounds of a fan-out with a sub-workflow in it, then an approval.
start: plan
executors:
  plan:   {input: String, output: String}
  price:  {input: String, output: String}
  stock:  {input: String, output: String}
  check:  {workflow: check.yaml}
  gather: {input: Vec<String>, output: String}
  review: {request: String, response: bool}
  pay:    {input: bool, output: String}
edges:
  - {from: plan, to: [price, stock, check]}
  - {from: [price, stock, check], to: gather}
  - from: gather
    switch: [{when: is_unfinished, to: plan}]
    default: review
  - {from: review, to: pay}
outputs: [gather, pay]
