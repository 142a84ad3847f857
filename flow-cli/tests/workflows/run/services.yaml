name: services
actions:
  - kind: HttpRequestAction
    method: POST
    url: https://example.com/orders
    queryParameters: {page: 2}
    headers: {Authorization: secret}
    body: {kind: json, content: {id: 7}}
    response: Workflow.Outputs.order
  - kind: InvokeMcpTool
    serverUrl: https://example.com/mcp
    toolName: search
    arguments: {query: lamps}
  - kind: InvokeAzureAgent
    agent: {name: =Workflow.Outputs.order.desk}
    onError:
      - {kind: SendActivity, activity: =Error.Message}
