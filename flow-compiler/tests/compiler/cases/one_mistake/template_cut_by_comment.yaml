actions:
  - {kind: SetVariable, variable: Local.total, value: 1}
  - kind: SendActivity
    activity: Order #{Local.total}
#                   ^ syntax: this ` #` starts a YAML comment, which cuts the value short
#= put the value in quotes: 'Order #{Local.total}'
