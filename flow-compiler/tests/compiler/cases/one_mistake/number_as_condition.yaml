actions:
  - {kind: SetVariable, variable: Local.total, value: 1}
  - {kind: If, condition: =Local.total + 1, then: []}
#                          ^^^^^^^^^^^^^^^ type_mismatch: expected a boolean, found a number
#= compare it with something, or test it with `IsBlank` or `IsEmpty`
