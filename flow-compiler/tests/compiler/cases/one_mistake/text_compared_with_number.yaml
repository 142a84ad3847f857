actions:
  - {kind: SetVariable, variable: Local.total, value: 1}
  - {kind: If, condition: '=Local.total = "1"', then: []}
#                                         ^^^ type_mismatch: in `=`, a number cannot be compared with text
#= convert one side, as with `Text(...)` or `Value(...)`
