types:
  Point: {x: f32, y: i8, tag: Option<char>}
  Shape: {oneOf: {dot: Point, empty: ()}}
  Names: BTreeSet<String>
  Tree: {children: Vec<Tree>, order: crate::Order}
state:
  plain: u64
  total: {type: i64, initial: -9223372036854775808, merge: sum}
  best: {type: f64, initial: .inf, merge: min}
  names: {type: Names, initial: [no, on, 010], merge: append}
  shape: {type: Shape, initial: {dot: {x: 1.5}}, merge: overlay}
  index: {type: "HashMap<u8, (bool, Box<String>)>", initial: {1: [true, one]}}
  tree: {type: Tree, merge: last}
start: first
executors:
  first: {input: (), output: (), reads: [plain, tree], writes: [plain, total]}
  second: {input: (), output: (), writes: plain}
edges:
  - {chain: [first, second]}
