actions:
  - {kind: InvokeAzureAgent, agent: Writer, conversationId: System.ConversationId}
#                                                           ^^^^^^^^^^^^^^^^^^^^^ invalid_value: `System.ConversationId` is taken as text here, not as a variable
#= a formula starts with `=`: `=System.ConversationId`
