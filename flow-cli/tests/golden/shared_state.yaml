maxSteps: 20
types:
  Level: [level_low, level_mid, level_high]
  Point: {x: f32, y: f32}
state:
  owner: {type: String, description: Who has it.}
  total: {type: i64, initial: -1, merge: sum}
  least: {type: f64, initial: .inf, merge: min}
  level: {type: Level, initial: level_low, merge: max}
  log: {type: String, initial: "", merge: append}
  tags: {type: "BTreeMap<String, Vec<Option<(char, Box<bool>)>>>", initial: {a: [[x, true]]}, merge: append}
  at: {type: Point, initial: {x: 3.14159265358979}, merge: last}
  votes: {type: Vec<u8>, initial: [], merge: majority}
start: count
executors:
  count: {input: u64, output: u64, state: Point, reads: [owner], writes: [owner, total]}
edges:
  - {from: count, to: count, when: is_positive}
