name: batch
schedule: eager
state:
  paid: {type: u64, merge: sum}
start: list
executors:
  list: {input: Vec<u64>, output: Vec<u64>, value: =Message}
  pay: {input: u64, output: u64, writes: [paid]}
  copy: {input: Vec<u64>, output: Vec<u64>, value: =Message}
  check:
    input: Vec<u64>
    output: u64
    actions:
      - {kind: InvokeFunctionTool, functionName: charge, arguments: {amount: 7}, output: {autoSend: false}}
      - {kind: InvokeFunctionTool, functionName: charge, arguments: {amount: 14}, output: {autoSend: false}}
    value: 0
  add_up: {input: Vec<u64>, output: u64, value: "=Sum(Message, Value) + State.paid"}
edges:
  - {from: list, each: pay, to: add_up}
  - {from: list, to: copy}
  - {from: copy, to: check}
outputs: [add_up, check]
