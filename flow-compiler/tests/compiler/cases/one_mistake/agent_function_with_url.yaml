agents:
  Writer:
    tools:
      - {kind: function, name: search, url: "https://example.com"}
#                                      ^^^ conflicting_keys: `url` has no effect in a function
#= remove it
actions:
  - {kind: InvokeAzureAgent, agent: Writer}
