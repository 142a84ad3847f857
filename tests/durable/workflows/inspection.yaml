start: open
executors:
  open: {input: u64, output: u64}
  weigh: {input: u64, output: u64}
  scan: {input: u64, output: u64}
  confirm: {request: Vec<u64>, response: bool}
edges:
  - {from: open, to: [weigh, scan]}
  - {from: [weigh, scan], to: confirm}
outputs: [confirm]
