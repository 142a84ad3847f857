actions:
  - {kind: SetVariable, variable: Local.count, value: 1}
  - {kind: SetVariable, variable: Local.name, value: "Local.count"}
  - {kind: SetVariable, variable: Local.count, value: Local.count + 1}
#                                                     ^^^^^^^^^^^^^^^ invalid_value: `Local.count + 1` has no `=`, so it would be taken as text
#= write `=Local.count + 1`, or put it in quotes if it is meant as text
