name: refund
actions:
  - kind: SendActivity
    activity: "Refunding {Workflow.Inputs.amount} in {Env.REGION}"
  - kind: Question
    question: Why?
    variable: Local.reason
    choices: [{value: late, label: It came late}, {value: broken, label: broken}]
    default: late
  - kind: InvokeFunctionTool
    id: pay
    functionName: pay
    requireApproval: true
    arguments: {amount: =Workflow.Inputs.amount, reason: =Local.reason}
    output: {result: Workflow.Outputs.receipt, autoSend: false}
  - kind: InvokeAzureAgent
    agent: {name: Writer}
