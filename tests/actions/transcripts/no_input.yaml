actions:
  - {kind: send, text: "[{System.LastMessage.Text}] [{inputs.input}] {CountRows(Conversation.messages)}"}
  #> [] [] 0
  - {kind: InvokeAzureAgent, agent: Writer, input: {messages: =System.LastMessage}}
  #@ Writer {} []
  #< error: nothing to go on
  #! action `InvokeAzureAgent` (no_input.yaml:4) failed in step 2: nothing to go on
