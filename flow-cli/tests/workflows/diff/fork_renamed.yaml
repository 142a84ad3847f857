actions:
  - kind: Parallel
    id: both
    branches:
      - actions: [{kind: Question, id: ask, question: Why?, variable: Local.why}]
      - actions: [{kind: set, name: cost, value: 5}]
  - {kind: send, text: "${why} ${cost}"}
