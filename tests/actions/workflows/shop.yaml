actions:
  - kind: InvokeFunctionTool
    id: price
    functionName: price_basket
    arguments: {itemNames: '=["pen", "ink"]', each: =inputs.each}
    output: {result: Workflow.Outputs.quote, autoSend: false}
  - {kind: SetVariable, variable: Workflow.Outputs.itemCount, value: 2}
  - {kind: InvokeFunctionTool, functionName: ring-bell}
  - {kind: InvokeAzureAgent, agent: Echo, input: alone}
  - kind: InvokeAzureAgent
    agent: Echo
    input:
      arguments: {tone: dry, sizes: [1]}
      messages: [a, =AgentMessage("b")]
  - {kind: InvokeAzureAgent, id: thank, agent: Clerk}
