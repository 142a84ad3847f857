actions:
  - kind: InvokeMcpTool
    serverUrl: =Coalesce(inputs.url, Env.URL)
    toolName: =inputs.tool
    arguments: =inputs.arguments
    headers: =inputs.headers
