types:
  Review: {grade: String}
agents:
  Grader:
    kind: Prompt
    name: The grader
    instructions: '=$"Grade in {Env.LANGUAGE}."'
    maxTurns: 5
    model:
      id: '=Coalesce(Env.MODEL, "small")'
      provider: Foundry
      apiType: Chat
      options: {temperature: 0, topP: 1, seed: -3, stopSequences: END, allowMultipleToolCalls: no, chatToolMode: none}
      connection: {kind: ApiKey, endpoint: =Env.ENDPOINT, apiKey: =Env.KEY}
    tools:
      - {kind: function, name: look_up, bindings: [{name: search}], parameters: [{name: topic, type: string}], requireApproval: true}
      - kind: mcp
        name: docs
        url: https://example.com/mcp
        headers: {X-Key: =Env.KEY}
        connection: {name: docs}
        allowedTools: [search, fetch]
        approvalMode: {kind: specify, alwaysRequireApprovalTools: fetch, neverRequireApprovalTools: search}
    outputSchema:
      properties:
        grade: {kind: string, required: true, enum: [pass, fail]}
        notes: {kind: array, items: {kind: object, properties: {line: integer, weight: float}}}
  Plain: {model: small}
start: grade
executors:
  grade: {input: String, output: Review, agent: Grader}
  thank: {input: Review, output: String, agent: Plain}
  post:
    input: String
    output: ()
    actions:
      - {kind: InvokeAzureAgent, agent: =Message, output: {autoSend: false}}
      - {kind: HttpRequestAction, url: '=If(Message = "", Env.URL, "https://example.com") & "/grades"'}
edges:
  - {chain: [grade, thank, post]}
