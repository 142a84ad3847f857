inputs: {rows: array, repeats: array}
actions:
  - kind: Foreach
    source: =inputs.repeats
    actions:
      - kind: SetValue
        path: Workflow.Outputs.check
        value: =Last(Summarize(inputs.rows, quantity, Sum(ThisGroup, price) As total)).total
