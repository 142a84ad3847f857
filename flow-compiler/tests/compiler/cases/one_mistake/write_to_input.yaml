actions:
  - {kind: SetVariable, variable: Workflow.Inputs.city, value: a}
#                                 ^^^^^^^^^^^^^^^^^^^^ read_only: `Workflow.Inputs.city` can only be read
#= keep the value in a variable of your own, under `Local`
