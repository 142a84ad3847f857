actions:
  - kind: ConditionGroup
    id: choose
    conditions:
      - {condition: =System.LastMessageText = "hi", actions: []}
      - {condition: =System.LastMessageText = "bye", actions: []}
      - {condition: true, actions: []}
  - {kind: Foreach, items: "=Filter([1], Value > 1)", actions: []}
  - {kind: SendActivity, activity: =1.1 + 0.0000000000000000000000000001, onError: []}
