inputs:
  room: {type: string, enum: [single], default: suite}
#                                               ^^^^^ invalid_value: the default of `room` is not in its `enum`
#= add it there, or choose another
actions:
  - kind: SendActivity
    activity: =inputs.room
