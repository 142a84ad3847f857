name: wide
actions:
  - kind: Foreach
    items: =Sequence(2000)
    parallel: 600
    collect: {value: =Local.price, into: Local.prices}
    actions:
      - {kind: InvokeFunctionTool, functionName: price, output: {result: Local.price, autoSend: false}}
  - {kind: SendActivity, activity: "{Sum(Local.prices, Value)}"}
