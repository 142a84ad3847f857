name: claims
description: A loop of an agent and a tool, then a tool that needs approval.
actions:
  - kind: Foreach
    id: each_claim
    source: [1, 2, 3]
    itemName: claim
    actions:
      - {kind: InvokeAzureAgent, id: read, agent: Reader, input: {messages: =Text(Local.claim)}}
      - kind: InvokeFunctionTool
        id: file
        functionName: work
        arguments: {label: ="file " & Local.claim}
  - kind: InvokeFunctionTool
    id: pay
    functionName: work
    arguments: {label: pay}
    requireApproval: true
