start: greet
executors:
  greet: {workflow: parts/greet.yaml}
  shout: {input: String, output: String, value: =Upper(Message)}
edges:
  - {from: greet, to: shout}
outputs: [shout]
