actions:
  - {kind: SetVariable, id: first, variable: Local.total, value: 0}
  - kind: Foreach
    items: [1, 2]
    parallel: 2
    actions:
      - {kind: GotoAction, actionId: first}
#                                    ^^^^^ unknown_target: this goto to `first` crosses the edge of a branch that runs beside others
#= a goto stays inside its branch, or outside all of them
