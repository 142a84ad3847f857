state:
  best: {type: u64, merge: min}
# ^^^^ missing_key: state key `best` has no `initial`, and the type's default would take part in the comparison
#= give the value that each run starts with
start: parse
executors:
  parse: {input: u64, output: u64}
outputs: [parse]
