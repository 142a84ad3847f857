agents:
#< unknown_key: a workflow file cannot define `agents`
#= remove the section, and bind each agent in Rust with `HasAgent`
  Writer: {file: writer.yaml}
actions:
  - {kind: InvokeAzureAgent, agent: Writer}
