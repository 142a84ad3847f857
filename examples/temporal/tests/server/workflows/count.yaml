name: count
state:
  total: {type: u64, merge: sum}
start: step
executors:
  step: {input: u64, output: u64, state: u64, reads: [total], writes: [total]}
  end:  {input: u64, output: u64, value: =State.total}
edges:
  - from: step
    switch:
      - {when: =Message > 0, to: step}
    default: end
outputs: [end]
