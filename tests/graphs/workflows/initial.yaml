types:
  Level: [low, high]
  Point: {x: i8, y: i8, level: Level}
  Shape: {oneOf: {dot: Point, empty: ()}}
state:
  absent: Vec<u8>
  word: {type: String, initial: no}
  digits: {type: String, initial: 010}
  decimal: {type: u8, initial: 010}
  lowest: {type: i128, initial: -170141183460469231731687303715884105728}
  grouped: {type: u64, initial: 1_000}
  flag: {type: bool, initial: True}
  letter: {type: char, initial: "'"}
  floats: {type: "(f32, f64, f64)", initial: [2, -.inf, -1.5e3]}
  nothing: {type: Option<String>, initial: null}
  quoted: {type: Option<Box<String>>, initial: "null"}
  shapes: {type: Vec<Shape>, initial: [empty, {dot: {x: -1, level: high}}]}
  levels: {type: "BTreeMap<Level, (u8,)>", initial: {low: [1]}}
  none_yet: {type: HashSet<u8>, initial: []}
start: idle
executors:
  idle: {input: (), output: ()}
