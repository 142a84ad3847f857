actions:
  - {kind: Question, question: Name?, variable: Local.a, property: Local.b}
#                                                        ^^^^^^^^ conflicting_keys: `property` and `variable` mean the same here
#= remove one of them
  - kind: SendActivity
    activity: =Local.b
