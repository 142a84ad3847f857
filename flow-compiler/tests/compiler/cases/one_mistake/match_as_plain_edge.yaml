types:
  Verdict: {oneOf: {yes: u16, no: String}}
start: judge
executors:
  judge: {input: u8, output: Verdict}
  ship: {input: u16, output: String}
  refuse: {input: String, output: String}
edges:
  - {from: judge, to: ship}
#   ^^^^^^^^^^^^^^^^^^^^^^^ type_mismatch: `judge` sends `Verdict`, but `ship` takes `u16`
#= use `match` to hand on the payload of a variant
outputs: [ship, refuse]
