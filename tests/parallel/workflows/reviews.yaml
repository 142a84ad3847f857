start: list
executors:
  list: {input: Vec<u64>, output: Vec<u64>, value: =Message}
  review: {workflow: review.yaml, onError: note}
  note: {input: Failure, output: Vec<String>, value: [=Message.executor]}
  gather: {input: Vec<String>, output: Vec<String>, value: =Message}
edges:
  - {from: list, each: review, to: gather}
outputs: [note, gather]
