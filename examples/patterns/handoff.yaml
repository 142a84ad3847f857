name: handoff
description: Each agent answers the customer, or hands the conversation to one who knows better.
maxSteps: 4   # agents that only pass the customer around fail the run here
agents:
  Reception:
    model: &model =Coalesce(Env.OPENAI_MODEL, "gpt-4.1-mini")
    instructions: You greet customers. Hand payments to Billing, and faults to Repairs.
    outputSchema: &turn
      message: string
      next: {kind: string, required: true, enum: [Billing, Repairs, nobody]}
  Billing:
    model: *model
    instructions: You settle payments, then hand over to nobody. Hand faults to Repairs.
    outputSchema: *turn
  Repairs:
    model: *model
    instructions: You mend faults, then hand over to nobody. Hand payments to Billing.
    outputSchema: *turn
actions:
  - {kind: SetVariable, variable: Local.holder, value: Reception}
  - kind: InvokeAzureAgent
    id: answer
    agent: =Local.holder
    output: {responseObject: Local.turn, autoSend: false}
  - {kind: SendActivity, activity: "{Local.holder}: {Local.turn.message}"}
  - kind: If
    condition: =Local.turn.next <> "nobody" && Local.turn.next <> Local.holder
    then:
      - {kind: SetVariable, variable: Local.holder, value: =Local.turn.next}
      - {kind: GotoAction, actionId: answer}
