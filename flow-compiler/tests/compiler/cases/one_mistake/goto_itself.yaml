actions:
  - {kind: GotoAction, id: here, target: here}
#                                        ^^^^ endless_cycle: this goto to `here` makes a cycle with no way out
#= put the goto under a condition, or end the run in the cycle under one
