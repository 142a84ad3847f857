inputs:
  nights: {type: integer, default: many}
#                                  ^^^^ type_mismatch: expected a value of type `integer`, found `many`
#= change the value or the type
actions:
  - kind: SendActivity
    activity: =inputs.nights + 1
