actions:
  - kind: SendActivity
    activity: =System.LastMesage.Text
#                     ^^^^^^^^^^ unknown_name: `System` has no `LastMesage`
#= did you mean `LastMessage`?
