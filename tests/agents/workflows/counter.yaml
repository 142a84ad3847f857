types:
  Outcome: [paid, refused]
agents:
  Clerk: {file: parts/clerk.yaml}
start: serve
executors:
  serve: {input: u32, output: Outcome, agent: Clerk, prompt: "Refund order {Message}"}
  thank: {input: Outcome, output: String, agent: Clerk}
edges:
  - {from: serve, to: thank}
outputs: [serve, thank]
