# Every sort of node and arrow of an action file.
actions:
  - {kind: Question, id: ask, question: Which orders?, variable: Local.orders}
  - kind: Foreach
    displayName: For "each" <order>
    source: =Split(Local.orders, ",")
    actions:
      - kind: ConditionGroup
        conditions:
          - {condition: =Local.item = "skip", actions: [{kind: ContinueLoop}]}
          - {condition: =Local.item = "stop", actions: [{kind: BreakLoop}]}
      - kind: InvokeFunctionTool
        functionName: pay
        requireApproval: true
        onError: [{kind: GotoAction, actionId: ask}]
  - kind: if
    cond: {left: "${orders}", op: eq, right: none}
    then: [{kind: EndWorkflow}]
  - {kind: agent, agent: Writer, into: note, disabled: =Local.orders = "quiet"}
  - kind: SendActivity
    activity: {Local.note}
