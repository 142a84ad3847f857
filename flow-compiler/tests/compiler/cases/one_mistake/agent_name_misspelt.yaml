agents:
  Writter: {instructions: Write.}
actions:
  - {kind: InvokeAzureAgent, agent: Writer}
#                                   ^^^^^^ unknown_name: the file declares no agent `Writer`
#= did you mean `Writter`?
