name: order
actions:
  - {kind: InvokeFunctionTool, id: audit, functionName: audit, output: {autoSend: false}}
  - {kind: InvokeFunctionTool, id: reserve, functionName: reserve, output: {autoSend: false}}
  - {kind: Question, id: confirm, question: Sure?, variable: Local.reply}
  - {kind: InvokeFunctionTool, id: ship, functionName: ship, output: {autoSend: false}}
  - {kind: SendActivity, activity: "On its way: {Local.reply}"}
