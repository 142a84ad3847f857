# Whether both write depends on the input, so the compiler cannot refuse this.
state:
  owner: String
start: split
executors:
  split: {input: bool, output: bool}
  always: {input: bool, output: (), writes: [owner]}
  maybe: {input: bool, output: (), writes: [owner]}
  next: {input: (), output: (), reads: [owner], writes: [owner]}
edges:
  - {from: split, to: maybe, when: is_set}
  - {from: split, to: always, when: is_anything}
  - {from: always, to: next}
