actions:
  - {kind: SetVariable, variable: Local.total, value: 1}
  - {kind: Sned, text: a}
#          ^^^^ unknown_kind: unknown kind of action `Sned`
#= did you mean `send`?
  - {kind: BreakLoop}
#          ^^^^^^^^^ outside_loop: `BreakLoop` is not inside a `Foreach`
#= to end the run use `EndWorkflow`, and to go elsewhere `GotoAction`
  - kind: SendActivity
    activity: =Uper(Local.total)
#              ^^^^ unknown_function: unknown function `Uper`
#= did you mean `Upper`?
  - kind: SendActivity
    activity: "{Local.totl} and {Left(1)}"
#                     ^^^^ unset_variable: nothing sets the variable `Local.totl`
#= did you mean `total`?
#                                ^^^^ wrong_arguments: `Left` takes 2 arguments, but has 1
#= it is `Left(text, count)`
  - {kind: GotoAction, actionId: nowhere}
#                                ^^^^^^^ unknown_target: no action has the id `nowhere`
#= give the action to go to `id: nowhere`
