actions:
  - {kind: SetVariable, variable: Local.rows, value: [a, b]}
  - kind: Foreach
    items: =Local.rows
    value: Local.row
    index: Local.at
    actions:
      - {kind: send, text: "{Local.at} {Local.row}"}
      - {kind: EditTable, table: Local.rows, value: more}
  #> 0 a
  #> 1 b
  - {kind: send, text: "[{Local.at}] [{Local.row}] {CountRows(Local.rows)}"}
  #> [] [] 4
  - {kind: Foreach, source: [x, y], itemName: letter, indexName: position, actions: []}
  - {kind: send, text: "{Local.position} {Local.letter}"}
  #> 1 y

  # Only a column called `Value` is unwrapped.
  - {kind: Foreach, source: "=[{Value: 1}]", actions: [{kind: send, text: =Local.item}]}
  #> 1
  - {kind: Foreach, source: "=[{id: 2}]", actions: [{kind: send, text: =Local.item.id}]}
  #> 2
  - {kind: SetVariable, variable: Local.data, value: {word: one}}
  - {kind: Foreach, source: =Local.data.missing, actions: [{kind: send, text: wrong}]}
  - {kind: Foreach, source: =Local.data.word, actions: [{kind: send, text: =Local.item}]}
  #> one
  - {kind: Foreach, source: =Local.data, actions: [{kind: send, text: =Local.item.word}]}
  #> one

  - kind: Foreach
    source: [1, 2]
    itemName: outer
    actions:
      - kind: Foreach
        source: =Sequence(5)
        actions:
          - {kind: If, condition: =Local.item = 1, then: [{kind: ContinueLoop}]}
          - {kind: If, condition: =Local.item = 3, then: [{kind: BreakLoop}]}
          - {kind: send, text: "{Local.outer}.{Local.item}"}
  #> 1.2
  #> 2.2

  - kind: Foreach
    id: restarted
    source: [first, second]
    actions:
      - {kind: send, text: =Local.item}
      - {kind: SetVariable, variable: Local.passes, value: =Local.passes + 1}
      - {kind: If, condition: =Local.passes = 1, then: [{kind: GotoAction, actionId: restarted}]}
      - {kind: If, condition: =Local.passes = 2, then: [{kind: GotoAction, actionId: broken}]}
  #> first
  #> first

  # A loop that was broken off is over, even if a goto leads into its body.
  - kind: Foreach
    id: broken
    source: [1, 2, 3]
    actions:
      - {kind: If, condition: =Local.item = 1, then: [{kind: BreakLoop}]}
      - {kind: send, id: body, text: "in the body with {Local.item}"}
  - {kind: SetVariable, variable: Local.passes, value: =Local.passes + 1}
  - {kind: If, condition: =Local.passes = 3, then: [{kind: GotoAction, actionId: body}]}
  #> in the body with 1
