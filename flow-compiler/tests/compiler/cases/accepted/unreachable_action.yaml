actions:
  - {kind: EndWorkflow}
  - kind: SendActivity
#         ^^^^^^^^^^^^ unreachable_action: no run comes to the action `SendActivity`
#= remove it, or let a goto lead to it
    activity: Never
  - kind: SendActivity
    activity: Nor this
