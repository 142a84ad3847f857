agents:
#< unknown_key: unknown key `agents` in the workflow
#= the keys here are `name`, `description`, `inputs`, `actions`, `kind`, `trigger`, `maxSteps`, `maxTurns` and `allow`
  Writer: {file: writer.yaml}
actions:
  - {kind: InvokeAzureAgent, agent: Writer}
