actions:
  - {kind: CreateConversation, conversationId: Local.other}
  - {kind: send, text: "{Year(Now())} {Rand()} {System.ConversationId} {Local.other}"}
