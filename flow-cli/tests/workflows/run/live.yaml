agents:
  Scout:
    model: {id: small, connection: {endpoint: =Env.MODEL_URL, key: =Env.MODEL_KEY}}
actions:
  - {kind: SendActivity, activity: Started}
  - {kind: InvokeAzureAgent, id: scout, agent: Scout, output: {result: Local.link, autoSend: false}}
  - {kind: HttpRequestAction, url: =Local.link, queryParameters: {key: =Env.MODEL_KEY}, response: Local.page}
  - {kind: InvokeMcpTool, serverUrl: "stdio:echo", toolName: echo, arguments: {text: =Local.page}}
