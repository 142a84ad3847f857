name: refund
actions:
  - {kind: SendActivity, activity: Welcome}
  - {kind: SetVariable, variable: Local.unused, value: 1}
  - {kind: SetVariable, variable: Local.amount, value: 40}
  - {kind: InvokeFunctionTool, id: hold, functionName: hold}
  - kind: Foreach
    id: each_item
    items: [hat, coat]
    actions:
      - {kind: Question, id: ask, question: "Shall we take back the {Local.item}?", variable: Local.reply, alwaysPrompt: true}
  - {kind: InvokeFunctionTool, id: pay, functionName: pay, arguments: {amount: =Local.amount}}
  - {kind: SetVariable, variable: Local.note, value: Thanks}
  - {kind: SendActivity, activity: =Local.note}
