name: steps
state:
  text: String
start: advance
executors:
  advance: {input: u64, output: u64, writes: [text]}
  finish: {input: u64, output: String, value: =State.text}
edges:
  - from: advance
    switch:
      - {when: is_done, to: finish}
    default: advance
outputs: [finish]
