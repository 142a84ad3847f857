# What grows is in a message, in the shared state and in an executor's own.
types:
  Talk: {turn: u64, said: Vec<String>}
state:
  log: {type: Vec<String>, merge: append}
start: speak
executors:
  speak: {input: Talk, output: Talk, state: Vec<String>, writes: [log]}
  end: {input: Talk, output: u64, value: =Message.turn}
edges:
  - from: speak
    switch:
      - {when: =Message.turn > 0, to: speak}
    default: end
outputs: [end]
