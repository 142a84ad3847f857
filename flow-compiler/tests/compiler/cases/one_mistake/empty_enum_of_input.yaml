inputs:
  room: {type: string, enum: []}
#                            ^^ invalid_value: expected at least one value, found an empty list
#= for example: [small, large]
actions:
  - kind: SendActivity
    activity: =inputs.room
