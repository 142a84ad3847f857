actions:
  - {kind: SetVariable, variable: Local.total, value: 1}
  - kind: SendActivity
    activity: >-
      =If(Local.total > 1,
        Upper("many"),
        Lowr("ONE"))
#       ^^^^ unknown_function: unknown function `Lowr`
#= did you mean `Lower`?
