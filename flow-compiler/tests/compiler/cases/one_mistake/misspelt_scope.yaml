actions:
  - {kind: SetVariable, variable: Local.total, value: 1}
  - kind: SendActivity
    activity: Total is {Locl.total}
#                       ^^^^ unknown_name: unknown scope `Locl`
#= did you mean `Local`?
