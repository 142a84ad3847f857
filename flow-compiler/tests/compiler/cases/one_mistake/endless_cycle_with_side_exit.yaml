start: ping
executors:
  ping: {input: u64, output: u64}
  pong: {input: u64, output: u64}
  done: {input: u64, output: u64}
edges:
  - {chain: [ping, pong, ping]}
#                        ^^^^ endless_cycle: the cycle through `ping` and `pong` has no way out
#= make one of its edges conditional with `when`, `switch` or `match`, so that a message can leave it
  - {from: pong, to: done, when: is_big}
outputs: [done]
