actions:
  - kind: SendActivity
    activity: =System.LastMessage.Txet
#                                 ^^^^ unknown_field: there is no field `Txet`
#= did you mean `Text`?
