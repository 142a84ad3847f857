actions:
  - {kind: SetVariable, variable: Local.total, value: 1}
  - kind: SendActivity
    activity: |
      Total: {Local.total}

      Twice: {Local.totl * 2}
#                   ^^^^ unset_variable: nothing sets the variable `Local.totl`
#= did you mean `total`?
