agents:
  Librarian:
    tools:
      - {kind: function, name: refund}
      - kind: mcp
        name: docs
        url: ="https://docs.example/mcp?key=" & Env.TOKEN
        headers: {Authorization: '=$"Bearer {Env.TOKEN}"'}
        approvalMode: {kind: specify, neverRequireApprovalTools: [search]}
      - {kind: mcp, name: wiki, url: "stdio:wiki", allowedTools: [search]}
actions:
  - {kind: InvokeAzureAgent, agent: Librarian}
