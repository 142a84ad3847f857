# A bit of everything that a run can hold.
types:
  Order: {id: u64, note: crate::orders::Note}
state:
  log: {type: Vec<String>, merge: append}
  least: {type: f64, initial: .inf, merge: min}
start: split
executors:
  split: {input: Order, sends: u64}
  reserve: {input: u64, output: String, state: u64, writes: [log]}
  inspect: {workflow: inspection.yaml}
  pair: {input: "(String, bool)", output: String}
  approve: {request: String, response: Option<u32>}
  pay: {input: Option<u32>, output: String, reads: [log, least]}
edges:
  - {from: split, to: [reserve, inspect]}
  - {from: [reserve, inspect], to: pair}
  - chain: [pair, approve, pay]
outputs: [reserve, pay]
