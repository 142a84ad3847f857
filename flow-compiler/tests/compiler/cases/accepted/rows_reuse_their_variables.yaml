actions:
  - kind: Parallel
    branches:
      - actions: [{kind: Foreach, items: [1], parallel: 2, actions: [{kind: SendActivity, activity: =Local.item}]}]
      - actions: [{kind: Foreach, items: [2], parallel: 2, actions: [{kind: SendActivity, activity: =Local.item}]}]
  - {kind: Foreach, items: [3], actions: [{kind: SendActivity, activity: =Local.item}]}
