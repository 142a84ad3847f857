actions:
  - {kind: SetVariable, id: first, variable: Local.total, value: 0}
  - kind: Foreach
    items: [1, 2]
    parallel: 2
    actions:
      - {kind: SetVariable, variable: Local.total, value: =Local.total + Local.item}
  - {kind: SendActivity, activity: done}
  - {kind: SendActivity, activity: =Local.total}
#                                  ^^^^^^^^^^^^ write_conflict: `Local.total` is private to each row of a `Foreach` with `parallel`, but is read after it
#= gather the rows' values with `collect: {value: ..., into: ...}`
