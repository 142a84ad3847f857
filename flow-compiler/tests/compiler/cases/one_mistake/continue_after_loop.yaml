actions:
  - {kind: Foreach, source: [1], actions: []}
  - {kind: ContinueLoop}
#          ^^^^^^^^^^^^ outside_loop: `ContinueLoop` is not inside a `Foreach`
#= to end the run use `EndWorkflow`, and to go elsewhere `GotoAction`
