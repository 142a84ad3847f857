name: greeting
inputs:
  name: string
  hour: {type: integer, default: 9}
actions:
  - kind: SetVariable
    variable: Local.salute
    value: =If(inputs.hour < 12, "Good morning", "Good afternoon")
  - kind: SendActivity
    activity: "{Local.salute}, {Proper(inputs.name)}!"
