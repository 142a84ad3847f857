actions:
  - {kind: Question, question: Which?, variable: Local.a, allowFreeText: false}
#          ^^^^^^^^ missing_key: this `Question` has no `choices`
#= give the answers that will do as `choices`
