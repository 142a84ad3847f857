name: own_merge
state:
  total: {type: u32, merge: blend}
start: add
executors:
  add: {input: u32, output: (), writes: [total]}
