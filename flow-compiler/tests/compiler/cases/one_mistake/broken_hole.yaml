actions:
  - {kind: SetVariable, variable: Local.total, value: 1}
  - kind: SendActivity
    activity: Total is {Local.total +} now
#                                    ^ formula_syntax: expected a value, found `}`
