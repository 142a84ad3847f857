actions:
  - {kind: InvokeFunctionTool, functionName: pay, retry: {attempts: 3}}
#                                                 ^^^^^ unknown_key: unknown key `retry` in this `InvokeFunctionTool`
#= the keys here are `functionName`, `arguments`, `requireApproval`, `conversationId`, `output`, `kind`, `id`, `disabled` and `onError`
