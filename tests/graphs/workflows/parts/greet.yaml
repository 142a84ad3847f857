actions:
  - {kind: SendActivity, activity: "Hello, {System.LastMessageText}"}
  - {kind: Question, question: From where?, variable: Local.place}
  - {kind: InvokeAzureAgent, agent: Guide, input: =Local.place}
