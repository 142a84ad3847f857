agents:
  Clerk: {file: parts/clerk.yaml}
actions:
  - kind: InvokeAzureAgent
    agent: Clerk
    onError: [{kind: SendActivity, activity: "Failed: {Error.Message}"}]
  - {kind: SetVariable, variable: Workflow.Outputs.calls, value: '=Concat(Agent.toolCalls, name & "=" & result, ", ")'}
