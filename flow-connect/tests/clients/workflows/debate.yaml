agents:
  Pro:
    model:
      id: deployment
      provider: AzureOpenAI
      connection: {kind: key, endpoint: =Env.URL, key: =Env.KEY}
  Con:
    model: {connection: {kind: reference, name: managed}}
actions:
  - {kind: InvokeAzureAgent, agent: Pro}
  - {kind: InvokeAzureAgent, agent: Con}
  - {kind: InvokeAzureAgent, agent: Pro}
  - {kind: InvokeAzureAgent, agent: Pro}
