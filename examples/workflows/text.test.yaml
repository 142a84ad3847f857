input: flow
executors:
  uppercase: [FLOW]
  reverse: [WOLF]
expect:
  outputs: [WOLF]
  calls: [{executor: uppercase}, {executor: reverse}]
