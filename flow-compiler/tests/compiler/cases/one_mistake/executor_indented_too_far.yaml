start: parse
executors:
  parse:
    input: u64
    output: u64
    store:
#   ^^^^^ unknown_key: unknown key `store` in executor `parse`
#= the keys here are `input`, `output`, `sends`, `state`, `reads`, `writes`, `value`, `actions`, `agent`, `prompt`, `request`, `response`, `workflow`, `retry`, `timeout`, `onError` and 2 more
      input: u64
      output: u64
edges:
  - {from: parse, to: store}
outputs: [store]
