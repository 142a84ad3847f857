actions:
  - {kind: SetVariable, variable: Local.total, value: 1}
  - kind: SendActivity
    activity: Total is {Local.total
#                      ^ formula_syntax: this `{` is never closed
#= end the hole with `}`
