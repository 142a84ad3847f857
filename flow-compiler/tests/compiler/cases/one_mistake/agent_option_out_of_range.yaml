agents:
  Writer:
    model: {options: {temperature: 20}}
#                                  ^^ invalid_value: expected a number from 0 to 2, found `20`
#= for example: 0.5
actions:
  - {kind: InvokeAzureAgent, agent: Writer}
