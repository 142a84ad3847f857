# The input says how many messages `left` and `right` send.
start: split
executors:
  split: {input: "(u8, u8)", output: "(u8, u8)"}
  left: {input: "(u8, u8)", sends: u8}
  right: {input: "(u8, u8)", sends: u8}
  letter: {input: u8, output: char}
  list: {input: Vec<u8>, output: String}
  pair: {input: "(char, u8)", output: String}
edges:
  - {from: split, to: [left, right]}
  - {from: right, to: letter}
  - {from: [right, left], to: list}
  - {from: [letter, left], to: pair}
outputs: [list, pair]
