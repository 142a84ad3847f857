name: claim
types:
  Claim: {amount: Option<u64>}
state:
  count: {type: u64, initial: 3}
start: file
executors:
  file: {input: u64, output: Claim, value: {amount: =Message}}
  approve: {request: Claim, response: bool}
  hold: {input: Claim, output: Claim, value: =Message}
  settle: {input: "(bool, Claim)", output: u64, value: =State.count}
edges:
  - {from: file, to: [approve, hold]}
  - {from: [approve, hold], to: settle}
outputs: [settle]
