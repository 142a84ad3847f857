name: large
start: make
executors:
  make:    {input: u32, output: String}
  double:  {input: String, output: String, value: =Message & Message}
  measure: {input: String, output: u64}
edges:
  - chain: [make, double, measure]
outputs: [measure]
