start: first
executors:
  first: {input: i32, output: i32, value: =Message}
  second: {input: i32, output: i32, value: 7}
edges:
  - {from: first, to: second, when: =10 / Message > 1}
outputs: [second]
