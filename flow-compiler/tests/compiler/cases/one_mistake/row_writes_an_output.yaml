actions:
  - {kind: SetVariable, id: first, variable: Local.total, value: 0}
  - kind: Foreach
    items: [1, 2]
    parallel: 2
    actions:
      - {kind: SetVariable, variable: Workflow.Outputs.last, value: =Local.item}
#              ^^^^^^^^^^^ write_conflict: `Workflow.Outputs.last` is private to each row of a `Foreach` with `parallel`, but is read after it
#= gather the rows' values with `collect: {value: ..., into: ...}`
