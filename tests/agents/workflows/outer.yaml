actions:
  - {kind: InvokeAzureAgent, agent: Inner}
