name: claim
types:
  Kind: [small, large]
  Claim: {id: u32, kind: Kind, note: String}
state:
  seen: {type: u32, initial: 70000}
start: file
executors:
  file: {input: u32, output: Claim, value: {id: =Message, kind: large, note: none}}
  review: {request: Claim, response: bool}
  receipt: {input: Claim, output: String, value: Filed}
  settle: {input: bool, output: String, value: Settled}
edges:
  - {from: file, to: [review, receipt]}
  - {from: review, to: settle}
outputs: [receipt, settle]
