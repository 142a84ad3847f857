schedule: eager
state:
  factor: {type: u64}
  total: {type: u64, merge: sum}
start: fork
executors:
  fork: {input: bool, output: bool, writes: [factor]}
  slow: {input: bool, output: u64, writes: [total]}
  first: {input: bool, output: u64}
  second: {input: u64, output: u64, reads: [factor], writes: [total]}
  third: {input: u64, output: u64}
  auditor: {input: u64, output: u64, reads: [total]}
  join: {input: Vec<u64>, output: u64, value: "=Sum(Message, Value)"}
edges:
  - {from: fork, to: [slow, first]}
  - chain: [first, second, third]
  - {from: first, to: auditor}
  - {from: [slow, third], to: join}
outputs: [slow, second, auditor, join]
