actions:
  - {kind: SetVariable, variable: Local.total, value: 1}
  - {kind: If, condition: =Local.total == 1, then: []}
#                                      ^^ formula_syntax: `==` is not an operator of Power Fx
#= write `=`
