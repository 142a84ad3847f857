name: refund
actions:
  - kind: InvokeAzureAgent
    agent: Reader
    input: {messages: =System.LastMessage}
    output: {responseObject: Local.claim, autoSend: false}
  - kind: SendActivity
    activity: Order {Local.claim.order} is up for a refund of ${Local.claim.dollars}.

  - kind: Question
    question: How should we pay it?
    variable: Local.method
    choices: [card, voucher]
    allowFreeText: false
    repeatCount: 2
    default: card
    defaultValueResponse: We will use the card.

  - kind: InvokeFunctionTool
    functionName: pay_refund
    arguments: {order: =Local.claim.order, dollars: =Local.claim.dollars, method: =Local.method}
    requireApproval: =Local.claim.dollars > 100
    output: {result: Local.payment, autoSend: false}
    onError:
      - {kind: SendActivity, activity: "The payment failed: {Error.Message}"}
      - {kind: EndWorkflow}

  - kind: If
    condition: =Local.payment.rejected
    then:
      - {kind: SendActivity, activity: The refund was not approved.}
    else:
      - {kind: SetVariable, variable: Workflow.Outputs.receipt, value: =Text(Local.payment.receipt)}
      - {kind: SendActivity, activity: The refund is on its way.}
