start: weigh
executors:
  weigh: {input: u64, output: u64, value: =12 / Message}
  ask: {request: u64, response: String}
  heavy: {input: u64, output: String, value: heavy}
edges:
  - {from: weigh, to: ask, when: =Message > 2}
  - {from: weigh, to: heavy, when: =Message < 4 And Message > 1}
outputs: [ask, heavy]
