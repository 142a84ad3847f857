inputs: {count: integer, to: string}
actions:
  - kind: Foreach
    source: =Sequence(inputs.count)
    actions:
      - kind: ConditionGroup
        conditions:
          - condition: =inputs.to = "table"
            actions:
              - {kind: EditTable, table: Local.rows, value: {n: =CountRows(Local.rows)}}
              - {kind: Foreach, source: =Local.rows, itemName: first, actions: [{kind: BreakLoop}]}
          - condition: =inputs.to = "field"
            actions:
              - {kind: EditTable, itemsVariable: Local.order.rows, changeType: Add, value: 1, resultVariable: Local.row}
        elseActions:
          - {kind: AddConversationMessage, conversationId: =System.ConversationId, content: [{value: a}], message: Local.row}
  - {kind: send, text: =CountRows(Local.rows) + CountRows(Local.order.rows) + CountRows(Conversation.messages)}
