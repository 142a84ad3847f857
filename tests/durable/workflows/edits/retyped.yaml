name: refund
actions:
  - {kind: SetVariable, variable: Local.amount, value: forty}
  - {kind: InvokeFunctionTool, id: hold, functionName: hold}
  - kind: Foreach
    id: each_item
    items: [hat, coat]
    actions:
      - {kind: Question, id: ask, question: "Refund {Local.item}?", variable: Local.reply, alwaysPrompt: true}
  - {kind: InvokeFunctionTool, id: pay, functionName: pay, arguments: {amount: =Local.amount}}
