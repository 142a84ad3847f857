name: loop
maxSteps: 10001  # the workload's steps, and one to yield the result
start: ping
executors:
  ping: {input: u64, output: u64}
  pong: {input: u64, output: u64}
  finish: {input: u64, output: u64}
edges:
  - {from: ping, to: pong}
  - from: pong
    switch:
      - {when: is_done, to: finish}
    default: ping
outputs: [finish]
