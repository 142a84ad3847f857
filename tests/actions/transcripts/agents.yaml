x-report: &report [{kind: send, text: "failed: {Error.Message}"}]
#: hello
actions:
  # Without input of its own, an agent gets the workflow's conversation.
  - {kind: InvokeAzureAgent, agent: {name: Writer}}
  #@ Writer {} [user: hello]
  #< one
  #> one
  - {kind: InvokeAzureAgent, agent: Critic, output: {autoSend: false}}
  #@ Critic {} [user: hello | Writer: one]
  #< two
  - {kind: send, text: "{Agent.name} {Agent.text} {Agent.response} {CountRows(Agent.messages)} {System.LastMessageText}"}
  #> Critic two two 1 hello

  # With input it gets a fresh one, and a reply that is sent joins the workflow's.
  - {kind: InvokeAzureAgent, agentName: Writer, input: '="about " & Agent.text'}
  #@ Writer {} [user: about two]
  #< three
  #> three
  - kind: InvokeAzureAgent
    agent: Writer
    input:
      arguments: {tone: dry, words: =2 * 5}
      messages: [a, =AgentMessage("b"), {role: assistant, text: c}, "", null, =System.LastMessage]
    output: {autoSend: =1 > 2, messages: all, response: Local.one, result: text, property: Local.property}
    resultProperty: Local.also
  #@ Writer {"tone":"dry","words":10} [user: a | assistant: b | assistant: c | user: hello]
  #< four
  - {kind: send, text: "{MessageText(Local.all)} {Local.one.Role} {Local.one.Author} {Local.text} {Local.property} {Local.also}"}
  #> four assistant Writer four four four
  - {kind: InvokeAzureAgent, agent: Critic, conversationId: =System.ConversationId, input: {messages: next}, output: {autoSend: false}}
  #@ Critic {} [user: hello | Writer: one | Critic: two | Writer: three | user: next]
  #< five

  - {kind: CreateConversation, conversationId: Local.side}
  - &aside {kind: InvokeAzureAgent, agent: Critic, conversationId: =Local.side, input: ask, output: {autoSend: false, responseObject: object}}
  #@ Critic {} [user: ask]
  #< Here: ```json\n{"score": 7}\n```
  - {kind: send, text: =Local.object.score}
  #> 7
  - {kind: CreateConversation, conversationId: Local.side}
  - *aside
  #@ Critic {} [user: ask]
  #< prose
  - {kind: send, text: =Local.object}
  #> prose
  - *aside
  #@ Critic {} [user: ask | Critic: prose | user: ask]
  #<
  - {kind: send, text: "{IsBlank(Local.object)}"}
  #> True

  - {kind: InvokeAzureAgent, agent: {name: '=Proper("judge")'}, input: x}
  #@ Judge {} [user: x]
  #< found
  #> found
  - {kind: InvokeAzureAgent, agent: '="Nobody"', onError: *report}
  #> failed: there is no agent `Nobody`
  - {kind: InvokeAzureAgent, agent: =Blank(), onError: *report}
  #> failed: `agent.name` is blank
  - {kind: InvokeAzureAgent, agent: Writer, input: x, onError: [{kind: send, text: =Agent.error}]}
  #@ Writer {} [user: x]
  #< error: overloaded
  #> overloaded
