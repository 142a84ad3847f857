actions:
  - {kind: Question, question: Which?, variable: Local.a, choices: [], allowFreeText: false}
#                                                                  ^^ invalid_value: expected at least one choice, found an empty list
#= for example: [small, large]
