actions:
  - {kind: Question, id: ask, question: Which items?, variable: Local.items}
  - kind: If
    id: check
    condition: =Local.items = "all"
    then: [{kind: SendActivity, id: warn, activity: That is a lot.}]
    else: [{kind: SendActivity, id: thank, activity: Thanks.}]
  - kind: Foreach
    id: each
    source: =Split(Local.items, ",")
    actions:
      - kind: InvokeFunctionTool
        id: reserve
        functionName: reserve
        arguments: {item: =Local.item}
        output: {result: Local.shelf, autoSend: false}
  - kind: SetVariable
    id: share
    variable: Local.share
    value: =1 / (Local.shelf - 7)
    onError: [{kind: SendActivity, id: regret, activity: No share.}]
  - {kind: InvokeAzureAgent, id: confirm, agent: Writer, input: Confirm the order}
