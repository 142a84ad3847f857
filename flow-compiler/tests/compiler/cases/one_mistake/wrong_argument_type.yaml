actions:
  - {kind: SetVariable, variable: Local.total, value: 1}
  - kind: SendActivity
    activity: =CountRows(Local.total)
#                        ^^^^^^^^^^^ type_mismatch: in `CountRows`, expected a table, found a number
