name: check
start: inspect
executors:
  inspect: {input: String, output: String}
  weigh:   {input: String, output: String}
edges:
  - {from: inspect, to: weigh}
outputs: [weigh]
