name: payroll
actions:
  - kind: Foreach
    id: staff
    items: [1, 13, 2]
    parallel: 3
    actions:
      - {kind: InvokeFunctionTool, id: transfer, functionName: charge, arguments: {amount: =Local.item}}
