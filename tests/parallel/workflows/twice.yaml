start: first
executors:
  first: {input: String, output: String}
  second: {input: String, output: String}
edges:
  - chain: [first, second]
outputs: [first, second]
