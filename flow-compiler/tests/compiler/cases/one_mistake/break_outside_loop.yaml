actions:
  - {kind: If, condition: =inputs.done, then: [{kind: BreakLoop}]}
#                                                     ^^^^^^^^^ outside_loop: `BreakLoop` is not inside a `Foreach`
#= to end the run use `EndWorkflow`, and to go elsewhere `GotoAction`
