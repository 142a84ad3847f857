agents:
  Adder:
    model: {connection: {kind: anonymous, endpoint: =Env.MODEL_URL}}
    tools:
      - {kind: mcp, name: maths, url: =Env.URL, allowedTools: [get-sum], approvalMode: never}
actions:
  - {kind: InvokeAzureAgent, agent: Adder}
