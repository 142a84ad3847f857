inputs: {rows: array, repeats: array}
actions:
  - kind: Foreach
    source: =inputs.repeats
    actions:
      - kind: SetValue
        path: Workflow.Outputs.check
        value: '=Last(ForAll(inputs.rows, {key: id, total: price * quantity})).total'
