name: plain
start: work
executors:
  work: {input: String, output: String}
outputs: [work]
