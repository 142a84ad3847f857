name: claim
types:
  Kind: [small, large, huge]
  Claim: {id: Option<i64>, kind: Kind, note: Option<String>}
state:
  seen: {type: f64, initial: 70000}
start: file
executors:
  file: {input: u32, output: Claim, value: {id: =Message, kind: large}}
  review: {request: Claim, response: bool}
  receipt: {input: Claim, output: String, value: Filed}
  settle: {input: bool, output: String, value: Settled}
edges:
  - {from: file, to: [review, receipt]}
  - {from: review, to: settle}
outputs: [receipt, settle]
