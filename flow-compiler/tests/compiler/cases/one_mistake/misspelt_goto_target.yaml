actions:
  - {kind: RequestExternalInput, id: ask_again}
  - {kind: GotoAction, actionId: ask_agian}
#                                ^^^^^^^^^ unknown_target: no action has the id `ask_agian`
#= did you mean `ask_again`?
