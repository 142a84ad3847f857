actions:
  - {kind: SetVariable, varaible: Local.total, value: 1}
#                       ^^^^^^^^ unknown_key: unknown key `varaible` in this `SetVariable`
#= did you mean `variable`?
  - kind: SendActivity
    activity: =Local.total
