agents:
  Writer:
    instructions: Be brief.
    model:
      options: {temperature: 0.5, maxOutputTokens: 40, stopSequences: [END], chatToolMode: auto}
actions:
  - {kind: InvokeAzureAgent, agent: Writer}
