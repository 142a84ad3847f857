actions:
  - {kind: SendActivity, id: top, activity: Hello}
  - {kind: GotoAction, actionId: top}
#                                ^^^ endless_cycle: this goto to `top` makes a cycle with no way out
#= put the goto under a condition, or end the run in the cycle under one
