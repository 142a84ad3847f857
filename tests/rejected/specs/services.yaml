actions:
  - {kind: InvokeAzureAgent, id: delegate, agent: =inputs.agent}
  - {kind: InvokeFunctionTool, id: dispatch, functionName: =inputs.tool}
  - {kind: HttpRequestAction, id: fetch, url: =Env.URL}
  - {kind: InvokeMcpTool, id: search, serverUrl: =Env.URL, toolName: search}
