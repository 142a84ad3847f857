actions:
  - {kind: SetVariable, variable: Workflow.Outputs.stage, value: asking}
  - kind: Question
    id: size
    question: Size?
    variable: Local.size
    choices: [S, {value: L, label: Large}]
    allowFreeText: false
    default: S
  - kind: RequestExternalInput
    prompt: Sign here.
    requestType: signature
    timeout: 60
    requiredFields: [name]
    metadata: {size: =Local.size}
    default: nobody
  - kind: InvokeMcpTool
    serverUrl: https://example.com/mcp
    toolName: order
    arguments: {size: =Local.size}
    headers: {Authorization: =Env.KEY}
    requireApproval: true
  - kind: HttpRequestAction
    url: https://example.com/done
    headers: {Authorization: =Env.KEY}
