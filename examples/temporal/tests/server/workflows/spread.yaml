name: spread
start: list
executors:
  list:    {input: u32, output: Vec<u32>, value: =Sequence(Message)}
  square:  {input: u32, output: u32}
  approve: {request: Vec<u32>, response: bool}
edges:
  - {from: list, each: square, to: approve, limit: 40}
outputs: [approve]
