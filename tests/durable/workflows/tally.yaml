name: tally
state:
  total: {type: u8, initial: 200, merge: sum}
start: add
executors:
  add: {input: u8, output: (), writes: [total]}
