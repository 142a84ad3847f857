actions:
  - {kind: SetVariable, variable: total, value: 1}
#                                 ^^^^^ invalid_value: the variable `total` has no scope
#= write `Local.total`
  - kind: SendActivity
    activity: =Local.total
