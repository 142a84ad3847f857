name: label
state:
  last: u8
start: set
executors:
  set: {input: u8, output: (), writes: [last]}
