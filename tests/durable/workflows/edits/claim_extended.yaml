name: claim
types:
  Claim: {amount: Option<u64>, why: Option<String>}
state:
  bonus: {type: u64, initial: 4}
  seen: {type: u64, initial: 3}
start: file
executors:
  double: {input: u64, output: u64, value: =Message * 2 + State.bonus}
  file: {input: u64, output: Claim, value: {amount: =Message}}
  review: {request: Claim, response: bool}
  keep: {input: Claim, output: Claim, value: =Message}
  settle: {input: "(bool, Claim)", output: u64, value: =State.seen}
edges:
  - {from: settle, to: double}
  - {from: file, to: [review, keep]}
  - {from: [review, keep], to: settle}
outputs: [double]
