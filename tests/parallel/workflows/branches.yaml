actions:
  - {kind: SetVariable, variable: Local.left, value: before}
  - kind: Parallel
    id: both
    branches:
      - actions:
          - {kind: InvokeAzureAgent, id: slow, agent: Slow}
          - {kind: SetVariable, variable: Local.left, value: =Agent.name}
      - actions:
          - {kind: InvokeAzureAgent, id: first, agent: Quick}
          - {kind: InvokeAzureAgent, id: second, agent: Quick}
          - {kind: InvokeAzureAgent, id: third, agent: Quick}
          - {kind: SetVariable, variable: Local.right, value: "=Agent.name & Local.left"}
  - kind: SendActivity
    activity: '{Local.left} {Local.right} [{Agent.name}] {Concat(Conversation.messages, Id & "=" & Text, " ")}'
