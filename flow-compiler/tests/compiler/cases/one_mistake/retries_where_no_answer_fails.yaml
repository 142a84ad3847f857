actions:
  - {kind: Question, question: Name?, variable: Local.a, repeatCount: 2}
#                                                        ^^^^^^^^^^^ conflicting_keys: `repeatCount` has no effect without an `entity` or `allowFreeText: false`
#= remove it
