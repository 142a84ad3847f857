start: vet
executors:
  vet: {input: u64, output: u64}
  ask: {request: u64, response: u64}
edges:
  - {from: vet, to: ask}
outputs: [ask]
