name: payroll
actions:
  - kind: Foreach
    id: people
    items: [1, 13, 2]
    parallel: 3
    actions:
      - {kind: InvokeFunctionTool, id: pay, functionName: charge, arguments: {amount: =Local.item}}
