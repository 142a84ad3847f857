name: text
start: uppercase
executors:
  uppercase: {input: String, output: String}
  reverse: {input: String, output: String}
edges:
  - {from: uppercase, to: reverse}
outputs: [reverse]
