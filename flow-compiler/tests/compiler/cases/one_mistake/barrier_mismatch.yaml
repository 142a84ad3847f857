start: split
executors:
  split: {input: u64, output: u64}
  left: {input: u64, output: u64}
  right: {input: u64, output: u64}
  join: {input: u64, output: u64}
edges:
  - {from: split, to: [left, right]}
  - {from: [left, right], to: join}
#   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ type_mismatch: this barrier gives `Vec<u64>`, but `join` takes `u64`
#= make it take `Vec<u64>`; or, to run it once for each message, write one edge for each source
outputs: [join]
