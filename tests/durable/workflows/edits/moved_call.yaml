name: refund
actions:
  - {kind: SetVariable, variable: Local.amount, value: 40}
  - kind: Foreach
    id: each_item
    items: [hat, coat]
    actions:
      - {kind: Question, id: ask, question: "Refund {Local.item}?", variable: Local.reply, alwaysPrompt: true}
  - {kind: InvokeFunctionTool, id: hold, functionName: hold}
  - {kind: InvokeFunctionTool, id: pay, functionName: pay, arguments: {amount: =Local.amount}}
