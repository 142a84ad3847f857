actions:
  - {kind: Question, question: Hm, variable: Local.x, retry: 2}
#                                                     ^^^^^ unknown_key: unknown key `retry` in this `Question`
#= the keys here are `question`, `text`, `prompt`, `variable`, `property`, `choices`, `allowFreeText`, `default`, `defaultValue`, `entity`, `alwaysPrompt`, `skipQuestionMode`, `repeatCount`, `invalidPrompt`, `unrecognizedPrompt`, `defaultValueResponse` and 6 more
