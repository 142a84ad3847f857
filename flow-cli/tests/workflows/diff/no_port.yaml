name: claim
types:
  Kind: [small, large]
  Claim: {id: u32, kind: Kind}
state:
  seen: {type: u32, initial: 70000}
start: file
executors:
  file: {input: u32, output: Claim, value: {id: =Message, kind: large}}
  review: {input: Claim, output: bool, value: true}
  receipt: {input: Claim, output: String, value: Filed}
  settle: {input: bool, output: String, value: Settled}
edges:
  - {from: file, to: [review, receipt]}
  - {from: review, to: settle}
outputs: [receipt, settle]
