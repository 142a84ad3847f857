actions:
  - {kind: BeginDialog, id: begin, result: Local.total}
#          ^^^^^^^^^^^ unknown_kind: unknown kind of action `BeginDialog`
#= the kinds are SetVariable, SetValue, SetMultipleVariables, SetTextVariable, ResetVariable, ClearAllVariables, ParseValue, EditTable, EditTableV2, SendActivity, SendMessage, If, ConditionGroup, Foreach, Parallel, BreakLoop, ContinueLoop, GotoAction, EndWorkflow, EndDialog, EndConversation, CancelDialog, CancelAllDialogs, CancelWorkflow, InvokeAzureAgent, CreateConversation, AddConversationMessage, CopyConversationMessages, RetrieveConversationMessage, RetrieveConversationMessages, InvokeFunctionTool, InvokeMcpTool, HttpRequestAction, Question, RequestExternalInput, set, send, agent
  - {kind: If, condition: =Local.total > 1, then: [{kind: GotoAction, actionId: begin}]}
