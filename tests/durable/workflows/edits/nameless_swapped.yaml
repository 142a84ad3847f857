name: nameless
actions:
  - {kind: Question, question: Second, variable: Local.b}
  - {kind: Question, question: First, variable: Local.a}
  - {kind: SendActivity, activity: "{Local.a} {Local.b}"}
