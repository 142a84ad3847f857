actions:
  - kind: SetMultipleVariables
    assignments:
      - {variable: Local.exact, value: =1.50}
      - {variable: Local.all, value: '={rough: Float(0.25), day: Date(2027, 1, 4), rows: [1, 2]}'}
  - kind: Foreach
    id: each_row
    items: =Local.all.rows
    actions:
      - {kind: Question, id: size, question: Which?, choices: [small, large], variable: Local.size}
  - {kind: InvokeAzureAgent, id: note, agent: Clerk}
  - {kind: InvokeFunctionTool, id: pay, functionName: pay, requireApproval: true, arguments: {size: =Local.size}}
  - {kind: HttpRequestAction, url: "https://shop.example/done"}
  - {kind: SetVariable, variable: Workflow.Outputs.size, value: =Local.size}
  - kind: SendActivity
    activity: >-
      {Text(Local.exact, "0.00")} {Local.all.rough} {Text(DateValue(Local.all.day), "yyyy-mm-dd")}
      {CountRows(Local.all.rows)} {Local.size} {Workflow.Inputs.input} {CountRows(Conversation.messages)}
