actions:
  - {kind: SetVariable, variable: Local.total, value: 1}
  - kind: SetVariable
    variable: Local.copy
    value: {Local.total}
#          ^^^^^^^^^^^^^ invalid_value: this value is not a template, so YAML reads the braces as a mapping
#= write the formula `=Local.total`
