actions:
  - {kind: InvokeAzureAgent, agent: LookUp}
  - {kind: InvokeFunctionTool, functionName: look_up}
#                                            ^^^^^^^ name_collision: tool `look_up` and agent `LookUp` would both be `LookUp` in Rust
#= rename one of them
