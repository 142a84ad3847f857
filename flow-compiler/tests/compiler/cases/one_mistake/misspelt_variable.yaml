actions:
  - {kind: SetVariable, variable: Local.total, value: 1}
  - kind: SendActivity
    activity: =Local.totl + Local.totl
#                    ^^^^ unset_variable: nothing sets the variable `Local.totl`
#= did you mean `total`?
