actions:
  - {kind: SetVariable, variable: System.LastMessageText, value: a}
#                                 ^^^^^^^^^^^^^^^^^^^^^^ read_only: `System.LastMessageText` can only be read
#= keep the value in a variable of your own, under `Local`
