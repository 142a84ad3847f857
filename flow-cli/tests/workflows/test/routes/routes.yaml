types: {Size: [small, large]}
start: count
executors:
  count: {input: u8, output: u8, value: =Message}
  size: {input: u8, output: Size, value: '=If(Message > 9, "large", "small")'}
  talk: {workflow: talk.yaml}
  word: {input: (), output: String, value: hi}
  mail: {input: u8, output: (), value: []}
  text:
    input: u8
    output: ()
    actions: [{kind: If, condition: =Message = 7, then: []}]
edges:
  - {from: count, switch: [{when: =Message > 0, to: size}], default: []}
  - {from: count, to: [mail, text], select: channels}
  - {from: size, match: {small: word, large: []}}
  - {from: word, to: talk, when: is_awake}
outputs: [talk]
