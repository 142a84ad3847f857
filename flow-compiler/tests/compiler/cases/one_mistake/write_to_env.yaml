actions:
  - {kind: SetVariable, variable: Env.KEY, value: a}
#                                 ^^^^^^^ read_only: `Env.KEY` can only be read
#= keep the value in a variable of your own, under `Local`
