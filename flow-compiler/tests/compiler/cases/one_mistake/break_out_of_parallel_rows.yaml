actions:
  - {kind: SetVariable, id: first, variable: Local.total, value: 0}
  - kind: Foreach
    items: [1, 2]
    parallel: 2
    actions:
      - {kind: BreakLoop}
#              ^^^^^^^^^ outside_loop: `BreakLoop` would leave a branch that runs beside others
#= note the wish in a variable, or with `collect`, and act on it once all have ended
