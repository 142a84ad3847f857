agents:
  Writer:
    model: {apiType: Responses}
#                    ^^^^^^^^^ unsupported: the API `Responses` is not built in
#= write `Chat`; or remove the key, implement `flow_runtime::Agent`, and bind that with `HasAgent`: its prompt has the instructions, model and tools
actions:
  - {kind: InvokeAzureAgent, agent: Writer}
