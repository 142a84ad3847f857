name: branches
actions:
  - {kind: SetVariable, variable: Local.topic, value: tea}
  - kind: Parallel
    branches:
      - actions:
          - {kind: InvokeAzureAgent, agent: Lawyer, output: {result: Local.legal}}
          - {kind: SendActivity, activity: "In {Env.REGION}"}
          - {kind: Question, question: Go on?, variable: Local.verdict}
      - actions:
          - kind: Foreach
            items: =[1, 2, 3]
            parallel: 2
            collect: {value: =Local.price + Local.item, into: Local.prices}
            actions:
              - kind: InvokeFunctionTool
                functionName: price
                arguments: {of: =Local.topic, size: =Local.item}
                output: {result: Local.price, autoSend: false}
  - kind: InvokeAzureAgent
    agent: Judge
    retry: {attempts: 2, backoff: 10ms}
    onError:
      - {kind: SendActivity, activity: "No judge: {Error.Message}, {Agent.error}"}
  - kind: HttpRequestAction
    url: https://shop.example/orders
    retry: {attempts: 2, backoff: 10ms}
    response: Local.order
  - {kind: SendActivity, activity: "{Local.verdict}: {Sum(Local.prices, Value)} for {Local.order}"}
