state:
  seen: {type: u64, merge: sum}
start: spread
executors:
  spread: {input: Vec<u64>, sends: u64}
  approve: {request: u64, response: bool}
  describe: {input: u64, output: String, writes: [seen]}
  question: {request: String, response: String}
  decide: {input: "(bool, String)", output: String}
edges:
  - {from: spread, to: [approve, describe]}
  - {from: describe, to: question}
  - {from: [approve, question], to: decide}
outputs: [describe, decide]
