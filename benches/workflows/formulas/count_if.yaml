inputs: {rows: array, repeats: array}
actions:
  - kind: Foreach
    source: =inputs.repeats
    actions:
      - kind: SetValue
        path: Workflow.Outputs.check
        value: =CountIf(inputs.rows, price > 50 && StartsWith(name, "Item"))
