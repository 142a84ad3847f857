agents:
  Writer:
    outputSchema:
      title: {description: The title.}
#     ^^^^^ missing_key: `title` has no `kind`
#= give its type, as in `kind: string`
actions:
  - {kind: InvokeAzureAgent, agent: Writer}
