name: review
start: note
executors:
  note:   {input: String, output: String, value: "Got {Message}"}
  first:  {request: String, response: u32}
  second: {request: String, response: u32}
  show:   {input: Vec<u32>, output: String, value: '=Concat(Message, Value, " and ")'}
edges:
  - {from: note, to: [first, second]}
  - {from: [first, second], to: show}
outputs: [note, show]
