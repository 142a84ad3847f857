start: ping
executors:
  ping: {input: u64, output: u64}
  pong: {input: u64, output: u64}
edges:
  - {chain: [ping, pong, ping]}
