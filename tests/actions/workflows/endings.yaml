allow: [unreachable_action]
actions:
  - kind: Foreach
    source: [1, 2]
    actions:
      - {kind: send, text: before}
      - kind: ConditionGroup
        conditions:
          - {condition: =inputs.input = "1", actions: [{kind: EndWorkflow}]}
          - {condition: =inputs.input = "2", actions: [{kind: EndDialog}]}
          - {condition: =inputs.input = "3", actions: [{kind: EndConversation}]}
          - {condition: =inputs.input = "4", actions: [{kind: CancelDialog}]}
          - {condition: =inputs.input = "5", actions: [{kind: CancelAllDialogs}]}
          - {condition: =inputs.input = "6", actions: [{kind: CancelWorkflow}]}
  - {kind: send, text: after}
  - {kind: send, text: wrong, disabled: true}
  - {kind: send, text: wrong}
