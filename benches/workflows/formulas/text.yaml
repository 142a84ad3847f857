inputs: {rows: array, repeats: array}
actions:
  - kind: Foreach
    source: =inputs.repeats
    actions:
      - kind: SetValue
        path: Workflow.Outputs.check
        value: =Len(Last(ForAll(inputs.rows, Upper(Left(name, 6)) & "-" & id)).Value)
