actions:
  - kind: Parallel
    id: both
    branches:
      - actions:
          - {kind: InvokeAzureAgent, id: draft, agent: Writer, input: Write, retry: {attempts: 2}}
      - actions:
          - kind: Foreach
            id: people
            items: [a, b]
            parallel: 2
            collect: {value: =Local.likes, into: Local.views}
            actions:
              - {kind: Question, id: ask, question: "{Local.item}?", variable: Local.likes}
              - {kind: If, id: check, condition: =Local.likes = "no", then: [{kind: send, id: sigh, text: Pity}]}
  - {kind: send, id: tell, text: '{Concat(Local.views, Value)}'}
