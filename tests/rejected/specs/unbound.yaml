actions:
  - {kind: InvokeAzureAgent, agent: Writer}
  - {kind: InvokeFunctionTool, functionName: look_up}
