start: parse
executors:
  parse: {input: HashSet<f64>, output: u64}
#                ^^^^^^^^^^^^ invalid_type: `f64` cannot be the key of a map or a set
#= a key holds no float, `HashMap`, `HashSet` or Rust type of your own
  store: {input: u64, output: u64}
edges:
  - {from: parse, to: store}
outputs: [store]
