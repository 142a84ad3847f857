actions:
  - {kind: SetVarible, variable: Local.total, value: 1}
#          ^^^^^^^^^^ unknown_kind: unknown kind of action `SetVarible`
#= did you mean `SetVariable`?
  - kind: SendActivity
    activity: =Local.total
