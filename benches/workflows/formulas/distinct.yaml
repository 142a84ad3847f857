inputs: {rows: array, repeats: array}
actions:
  - kind: Foreach
    source: =inputs.repeats
    actions:
      - kind: SetValue
        path: Workflow.Outputs.check
        value: =CountRows(Distinct(inputs.rows, price))
