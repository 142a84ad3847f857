# It has no `name`, and neither has an edit of it.
actions:
  - kind: Parallel
    id: both
    branches:
      - actions: [{kind: Question, id: ask, question: Why?, variable: Local.why}]
      - actions: [{kind: set, name: fee, value: 5}]
  - {kind: send, text: "${why} ${fee}"}
