actions:
  - {kind: SetVariable, variable: local.count, value: 1}
  - {kind: SetVariable, variable: workflow.outputs.count, value: =local.count}
