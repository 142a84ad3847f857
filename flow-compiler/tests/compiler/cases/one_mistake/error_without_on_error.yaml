actions:
  - kind: SendActivity
    activity: =Error.Message
#              ^^^^^ unknown_name: nothing sets `Error` in this file
#= it is set when an action with `onError` fails
