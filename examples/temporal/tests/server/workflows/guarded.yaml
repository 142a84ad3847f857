name: guarded
agents:
  Helper:
    tools:
      - kind: mcp
        name: files
        url: =Env.SERVER
        headers: {X-Key: =Env.KEY}
actions:
  - kind: HttpRequestAction
    url: https://shop.example/orders
    queryParameters: {key: =Env.KEY}
    headers: {Authorization: ="Bearer " & Env.KEY}
  - kind: InvokeMcpTool
    serverUrl: https://tools.example/mcp
    toolName: erase
    headers: {X-Key: =Env.KEY}
    requireApproval: true
    output: {autoSend: false}
  - {kind: InvokeAzureAgent, agent: Helper, output: {autoSend: false}}
  - kind: If
    condition: =Env.REGION = "Wales"
    then:
      - {kind: InvokeFunctionTool, functionName: translate, output: {autoSend: false}}
  - {kind: SendActivity, activity: "Done in {Env.REGION}"}
