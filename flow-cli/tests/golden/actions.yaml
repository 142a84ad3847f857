name: reorder
description: Orders each part that is running low, once the buyer has agreed.
maxTurns: 500
inputs:
  parts: {type: array, description: Each has a `name` and a `stock`.}
  least: {type: integer, default: 5}
actions:
  - kind: Foreach
    source: =Filter(inputs.parts, stock < inputs.least)
    itemName: part
    actions:
      - kind: InvokeFunctionTool
        functionName: place_order
        requireApproval: true
        arguments: {part: =Local.part.name, count: =inputs.least - Local.part.stock}
        output: {result: Local.order, autoSend: false}
        onError:
          - {kind: SendActivity, activity: "Could not order {Local.part.name}: {Error.Message}"}
          - kind: ContinueLoop
      - {kind: EditTable, table: Workflow.Outputs.orders, value: =Local.order}
  - kind: InvokeAzureAgent
    id: summarise
    agent: {name: Clerk}
    input: {arguments: {orders: =Workflow.Outputs.orders, region: =Env.REGION}}
  - {kind: Question, question: Is that summary right?, variable: Local.verdict}
  - kind: If
    condition: =Lower(Local.verdict) <> "yes"
    then: [{kind: GotoAction, actionId: summarise}]
  - {kind: SetVariable, variable: Workflow.Outputs.log.day, value: =Today()}
