schedule: eager
start: fork
executors:
  fork: {input: u64, output: u64, value: =Message}
  slow: {input: u64, output: u64}
  first: {input: u64, output: u64}
  second: {input: u64, output: u64}
  third: {input: u64, output: u64}
  join: {input: Vec<u64>, output: u64, value: "=Sum(Message, Value)"}
edges:
  - {from: fork, to: [slow, first]}
  - chain: [first, second, third]
  - {from: [slow, third], to: join}
outputs: [join]
