inputs: {rows: array, repeats: array}
actions:
  - kind: Foreach
    source: =inputs.repeats
    actions:
      - kind: SetValue
        path: Workflow.Outputs.check
        value: =Sum(inputs.rows, Sum(lines, price * count))
