start: split
executors:
  split: {input: u32, output: u32}
  flood: {input: u32, sends: u32}
  pass: {input: u32, output: u32}
  first: {input: u32, output: ()}
  listener: {input: u32, output: ()}
  caller: {input: u32, output: ()}
  last: {input: u32, output: u32}
edges:
  - {from: split, to: [flood, pass]}
  - {from: flood, to: caller}
  - {from: pass, to: [first, listener, last]}
outputs: [last]
