name: order
actions:
  - {kind: InvokeFunctionTool, id: reserve, functionName: reserve, output: {autoSend: false}}
  - {kind: Question, id: check, question: Sure?, variable: Local.reply}
  - {kind: InvokeFunctionTool, id: ship, functionName: ship, output: {autoSend: false}}
  - {kind: SendActivity, activity: "Shipped: {Local.reply}"}
