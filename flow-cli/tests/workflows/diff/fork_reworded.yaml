actions:
  - kind: Parallel
    id: both
    branches:
      - actions: [{kind: Question, id: ask, question: What for?, variable: Local.why}]
      - actions: [{kind: set, name: fee, value: 5}]
  - {kind: send, text: "${why} ${fee}"}
