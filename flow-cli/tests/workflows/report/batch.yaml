# One item has an answer at once, one fails, and one has to wait.
start: list
executors:
  list: {input: Vec<u64>, output: Vec<u64>, value: =Message}
  weigh:
    input: u64
    output: u64
    timeout: 90s
    onError: note
    actions:
      - {kind: If, condition: =Message > 5, then: [{kind: Question, question: Sure?, variable: Local.sure}]}
    value: =12 / Message
  note: {input: Failure, output: ()}
  gather: {input: Vec<u64>, output: Vec<u64>, value: =Message}
edges:
  - {from: list, each: weigh, to: gather, limit: 2}
outputs: [gather]
