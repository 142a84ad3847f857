actions:
  - kind: SendActivity
    activity: =Uper("a")
#              ^^^^ unknown_function: unknown function `Uper`
#= did you mean `Upper`?
