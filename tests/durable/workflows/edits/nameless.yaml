name: nameless
actions:
  - {kind: Question, question: First, variable: Local.a}
  - {kind: Question, question: Second, variable: Local.b}
  - {kind: SendActivity, activity: "{Local.a} {Local.b}"}
