actions:
  - {kind: SetVariable, variable: Local.total, value: 1}
  - kind: SendActivity
    activity: =total + 1
#              ^^^^^ unknown_name: unknown name `total`
#= did you mean `Local.total`?
