name: many
start: s1
executors:
  s1: &adder {input: u64, output: u64}
  s2: *adder
  s3: *adder
  s4: *adder
  s5: *adder
edges:
  - chain: [s1, s2, s3, s4, s5]
outputs: [s5]
