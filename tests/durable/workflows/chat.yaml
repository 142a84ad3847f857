actions:
  - {kind: Question, id: listen, question: "Well?", variable: Local.said, alwaysPrompt: true}
  - {kind: InvokeAzureAgent, id: reply, agent: Parrot, output: {result: Local.reply}}
  - {kind: EditTable, table: Local.replies, operation: add, value: =Local.reply}
  - {kind: SetVariable, variable: Local.minutes, value: =Local.minutes & Local.said}
  - {kind: GotoAction, actionId: listen}
