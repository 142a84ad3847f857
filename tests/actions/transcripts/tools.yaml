x-report: &report [{kind: send, text: "failed: {Error.Message}"}]
actions:
  - kind: InvokeFunctionTool
    functionName: price
    arguments: {item: "{pen}", sizes: "=[1, 2]", zip: 010}
    output: {result: quote, messages: Local.said}
  #@ price {"item":"{pen}","sizes":[1,2],"zip":"010"}
  #< {"cents":250}
  #> {"cents":250}
  - {kind: send, text: "{Local.quote.cents} {First(Local.said).Role} {MessageText(Local.said)}"}
  #> 250 tool {"cents":250}
  - {kind: InvokeFunctionTool, functionName: '="lo" & "ok"', conversationId: =System.ConversationId, output: {result: Local.text}}
  #@ look {}
  #< "[1]"
  #> [1]
  - {kind: send, text: "{Len(Local.text)} {Last(Conversation.messages).Role} {Last(Conversation.messages).Text}"}
  #> 3 assistant [1]
  - {kind: InvokeFunctionTool, functionName: log}
  #@ log {}
  #< null
  - {kind: InvokeFunctionTool, functionName: log, output: {autoSend: false}}
  #@ log {}
  #< "unsent"

  - kind: Foreach
    source: [5, 500, 600]
    actions:
      - kind: InvokeFunctionTool
        functionName: pay
        arguments: {amount: =Local.item}
        requireApproval: =Local.item > 100
        output: {result: Local.paid}
  #@ pay {"amount":5}
  #< true
  #> true
  #? approve pay {"amount":500}
  #< yes
  #@ pay {"amount":500}
  #< true
  #> true
  #? approve pay {"amount":600}
  #< no
  - {kind: send, text: "{Local.paid.approved} {Local.paid.rejected} {Local.paid.reason}"}
  #> False True The call was not approved.

  - {kind: InvokeFunctionTool, functionName: pay, arguments: =Local.text, onError: *report}
  #> failed: `arguments` must be a record, but is text
  - {kind: InvokeFunctionTool, id: payment, functionName: pay}
  #@ pay {}
  #< error: card declined
  #! action `payment` (tools.yaml:48) failed in step 11: card declined
  - {kind: send, text: wrong}
