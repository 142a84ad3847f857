state:
  total: {type: u8, initial: 1, merge: sum}
  mean: {type: f64, merge: sum}
  least: {type: u8, initial: 255, merge: min}
  most: {type: u8, initial: 0, merge: max}
  latest: {type: u8, merge: last}
  text: {type: String, initial: ">", merge: append}
  list: {type: Vec<u8>, merge: append}
  set: {type: BTreeSet<u8>, merge: append}
  counts: {type: "HashMap<u8, u8>", merge: append}
  product: {type: u8, initial: 1, merge: multiply}
start: spread
executors:
  spread: {input: Vec<u8>, sends: u8}
  note:
    input: u8
    output: "(u8, usize)"
    state: usize
    reads: [total]
    writes: [total, mean, least, most, latest, text, list, set, counts, product]
  after: {input: "(u8, usize)", output: "(u8, usize)", state: usize, reads: [total]}
edges:
  - {chain: [spread, note, after]}
outputs: [note, after]
