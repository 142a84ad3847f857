actions:
  - {kind: SetVariable, variable: Local.order, value: {total: 150}}
  - {kind: SendActivity, activity: "{Local.order.totals}"}
  - {kind: SetVariable, variable: Local.order, value: =inputs.order}
