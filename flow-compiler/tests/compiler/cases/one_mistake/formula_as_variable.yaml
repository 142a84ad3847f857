actions:
  - {kind: SetVariable, variable: =Local.total, value: 1}
#                                 ^^^^^^^^^^^^ invalid_value: a formula cannot be written to
#= name the variable without the `=`: `Local.total`
  - kind: SendActivity
    activity: =Local.total
