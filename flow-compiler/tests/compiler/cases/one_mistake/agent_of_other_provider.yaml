agents:
  Writer:
    model: {id: claude, provider: Anthropic}
#                                 ^^^^^^^^^ unsupported: the provider `Anthropic` is not built in
#= write `OpenAI`, `AzureOpenAI` or `Foundry`; or remove the key, implement `flow_runtime::Agent`, and bind that with `HasAgent`: its prompt has the instructions, model and tools
actions:
  - {kind: InvokeAzureAgent, agent: Writer}
