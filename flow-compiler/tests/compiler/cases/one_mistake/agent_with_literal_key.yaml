agents:
  Writer:
    model: {connection: {kind: key, key: sk-123}}
#                                        ^^^^^^ invalid_value: a key that is spelt out would be compiled into the program
#= write `=Env.NAME`, or `kind: anonymous` for a server that needs none
actions:
  - {kind: InvokeAzureAgent, agent: Writer}
