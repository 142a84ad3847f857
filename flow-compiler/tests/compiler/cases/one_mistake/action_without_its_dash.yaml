actions:
  - kind: SendActivity
    activity: Hello
    kind: SetVariable
#   ^^^^ duplicate_key: duplicate key `kind`
#= if a new action starts here, put `- ` before it
    variable: Local.count
    value: 1
  - kind: SendActivity
    activity: "{Local.count}"
