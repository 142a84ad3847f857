#: start
actions:
  - kind: InvokeAzureAgent
    agent: Helper
    input:
      externalLoop: {when: =Upper(System.LastMessage.Text) <> "EXIT"}
  #@ Helper {} [user: start]
  #< one
  #> one
  #?
  #< more
  #@ Helper {} [user: start | Helper: one | user: more]
  #< two
  #> two
  #?
  #< exit
  - {kind: send, text: =Local.userInput}
  #> exit

  - kind: InvokeAzureAgent
    agent: Helper
    input:
      messages: own
      arguments: {n: 1}
      externalLoop: {when: =!Local.reply.done, maxIterations: 1}
    output: {responseObject: Local.reply, autoSend: false}
  #@ Helper {"n":1} [user: own]
  #< {"done":false}
  #?
  #< again
  #@ Helper {"n":1} [user: own | Helper: {"done":false} | user: again]
  #< {"done":false}
  - kind: InvokeAzureAgent
    agent: Helper
    input: {messages: last, externalLoop: {when: =!Local.reply.done}}
    output: {responseObject: Local.reply, autoSend: false}
  #@ Helper {} [user: last]
  #< {"done":true}
  - {kind: send, text: =System.LastMessageText}
  #> again
