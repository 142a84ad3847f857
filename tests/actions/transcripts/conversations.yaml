x-report: &report [{kind: send, text: "failed: {Error.Message}"}]
actions:
  - {kind: CreateConversation, conversationId: Local.talk}
  - kind: AddConversationMessage
    conversationId: =Local.talk
    role: Agent
    content:
      - {type: Text, value: "a{1 + 1}"}
      - {type: Text, value: ""}
      - {type: ImageUrl, value: "https://example.com/a.png", mediaType: image/png}
    metadata: {source: =Upper("x")}
    message: Local.first
  - {kind: send, text: "{Local.first.Role} {Local.first.Text} {Local.first.Metadata.source} {CountRows(Local.first.Content)} {Last(Local.first.Content).MediaType}"}
  #> assistant a2 X 2 image/png
  - {kind: CopyConversationMessages, conversationId: =Local.talk, messages: [b, =AgentMessage("c")]}
  - {kind: AddConversationMessage, conversationId: =Local.talk, role: User, content: [{value: d}], message: Local.last}
  - {kind: RetrieveConversationMessage, conversationId: =Local.talk, messageId: =Local.first.Id, message: Local.found}
  - {kind: send, text: =Local.found.Text}
  #> a2
  - {kind: RetrieveConversationMessage, conversationId: =Local.talk, messageId: lost, message: Local.found, onError: *report}
  #> failed: the conversation has no message `lost`

  - &page {kind: RetrieveConversationMessages, conversationId: =Local.talk, messages: Local.page}
  - &show {kind: send, text: '=Concat(Local.page, Text, " ")'}
  #> a2 b c d
  - {<<: *page, sortOrder: NewestFirst, limit: 3}
  - *show
  #> d c b
  - {<<: *page, messageAfter: =Local.first.Id, messageBefore: =Local.last.Id}
  - *show
  #> b c
  - {<<: *page, sortOrder: NewestFirst, messageAfter: =Local.last.Id}
  - *show
  #> c b a2
  - {kind: CopyConversationMessages, conversationId: =Local.talk, messages: =Sequence(200)}
  - {<<: *page, limit: 150}
  - {kind: send, text: "{CountRows(Local.page)} {CountRows(Conversation.history)}"}
  #> 100 0

  # An agent's private conversation comes and goes, and takes no other's id or place.
  - {kind: agent, agent: Writer, prompt: x}
  #@ Writer {} [user: x]
  #< y
  - {kind: send, text: '{"""""" in JSON(System.conversations)}'}
  #> False
  - {kind: CreateConversation, conversationId: Local.one}
  - {kind: agent, agent: Writer}
  #@ Writer {} []
  #<
  - {kind: CreateConversation, conversationId: Local.other}
  - {kind: send, text: "{Local.one = Local.other}"}
  #> False
