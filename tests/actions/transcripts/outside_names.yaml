actions:
  - {kind: InvokeAzureAgent, agent: Search, input: it}
  #@ Search {} [user: it]
  #< by the agent
  #> by the agent
  - {kind: InvokeFunctionTool, functionName: search}
  #@ search {}
  #< "by the tool"
  #> by the tool
  - {kind: InvokeFunctionTool, functionName: workflow}
  #@ workflow {}
  #< null
  - {kind: Question, question: First?}
  #? First?
  #< one
  - {kind: RequestExternalInput, prompt: Second?}
  #? Second?
  #< two
  - {kind: SendActivity, activity: "{Local.answer} {Local.externalInput} [A-Z]{3} {2024-01} {1 + 1}"}
  #> one two [A-Z]{3} {2024-01} 2
