actions:
  - {kind: SetVariable, variable: Local.topic, value: tea}
  - kind: Foreach
    id: people
    items: [a, b, c]
    itemName: who
    parallel: 2
    collect: {value: =Local.who & Local.likes & Local.buys, into: Local.views}
    actions:
      - {kind: SendActivity, activity: "hello {Local.who}"}
      - kind: Parallel
        id: two
        branches:
          - actions:
              - {kind: Question, id: likes, question: "{Local.who} likes", variable: Local.likes}
          - actions:
              - kind: Foreach
                id: twice
                items: [1, 2]
                actions:
                  - {kind: Question, id: buys, question: "{Local.who} buys {Local.item}", variable: Local.buys}
      - {kind: SendActivity, activity: "{Local.who} on {Local.topic}: {CountRows(Conversation.messages)}"}
  - kind: SendActivity
    activity: '{Concat(Local.views, Value, "; ")} / {Concat(Conversation.messages, Text, ",")}'
