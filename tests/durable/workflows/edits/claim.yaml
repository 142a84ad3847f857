name: claim
types:
  Claim: {amount: Option<u64>}
state:
  seen: {type: u64, initial: 3}
start: file
executors:
  file: {input: u64, output: Claim, value: {amount: =Message}}
  review: {request: Claim, response: bool}
  keep: {input: Claim, output: Claim, value: =Message}
  settle: {input: "(bool, Claim)", output: u64, value: =State.seen}
edges:
  - {from: file, to: [review, keep]}
  - {from: [review, keep], to: settle}
outputs: [settle]
