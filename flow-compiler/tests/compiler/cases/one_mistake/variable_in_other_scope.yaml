actions:
  - {kind: SetVariable, variable: Local.total, value: 1}
  - kind: SendActivity
    activity: =Global.total
#                     ^^^^^ unset_variable: nothing sets the variable `Global.total`
#= did you mean `Local.total`?
