start: list
executors:
  list: {input: Vec<u32>, output: Vec<u32>, value: =Message}
  double: {input: u32, output: u32, value: =Message * 2}
  add_up: {input: Vec<u32>, output: u32, value: "=Sum(Message, Value)"}
edges:
  - {from: list, each: double, to: add_up}
outputs: [add_up]
