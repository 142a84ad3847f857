agents:
  Guide:
    model: {options: {chatToolMode: required}}
    tools:
      - {kind: function, name: forecast, description: The weather., parameters: {city: string}}
actions:
  - {kind: InvokeAzureAgent, agent: Guide}
