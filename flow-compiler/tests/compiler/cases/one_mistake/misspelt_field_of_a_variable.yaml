actions:
  - {kind: SetVariable, variable: Local.order, value: {total: 150}}
  - {kind: SetVariable, variable: Local.order.totals, value: 1}
  - {kind: SendActivity, activity: "{Local.order.totals} {Local.order.coupon}"}
  - {kind: SendActivity, activity: '=If(Local.order.totl > 100, "review", "approve")'}
#                                                   ^^^^ unknown_field: `Local.order` never has a field `totl`
#= did you mean `total`?
