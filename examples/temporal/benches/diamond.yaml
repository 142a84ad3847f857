name: diamond
start: first
executors:
  first:  {input: u64, output: u64}
  left:   {input: u64, output: u64}
  right:  {input: u64, output: u64}
  add:    {input: Vec<u64>, output: u64}
  last:   {input: u64, output: u64}
edges:
  - {from: first, to: [left, right]}
  - {from: [left, right], to: add}
  - {from: add, to: last}
outputs: [last]
