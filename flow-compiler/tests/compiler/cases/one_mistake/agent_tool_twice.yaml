agents:
  Writer:
    tools:
      - {kind: function, name: search}
      - {kind: mcp, name: search, url: "stdio:search"}
#                         ^^^^^^ duplicate_key: the agent has two tools named `search`
#= rename one of them
actions:
  - {kind: InvokeAzureAgent, agent: Writer}
