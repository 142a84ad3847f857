name: order
actions:
  - {kind: InvokeFunctionTool, id: reserve, functionName: reserve, output: {autoSend: false}}
  - {kind: Question, id: confirm, question: Sure?, variable: Local.reply}
  - {kind: InvokeFunctionTool, id: post, functionName: post, output: {autoSend: false}}
  - {kind: SendActivity, activity: "Shipped: {Local.reply}"}
