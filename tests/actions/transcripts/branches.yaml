actions:
  - {kind: SetVariable, variable: Local.n, value: 5}
  - {kind: SetVariable, variable: Local.data, value: {count: 1}}
  - {kind: If, condition: =Local.n > 1, then: [{kind: send, text: then}], else: [{kind: send, text: wrong}]}
  #> then
  - {kind: If, condition: Local.n < 1, actions: [{kind: send, text: wrong}], else: [{kind: send, text: else}]}
  #> else
  - {kind: If, condition: true, actions: [{kind: send, text: literal}]}
  #> literal
  - {kind: If, condition: =Local.data.missing, then: [{kind: send, text: wrong}], else: [{kind: send, text: blank}]}
  #> blank
  - kind: If
    condition: =Local.data.count
    then: [{kind: send, text: wrong}]
    onError: [{kind: send, text: a number is no condition}]
  #> a number is no condition

  - kind: ConditionGroup
    conditions:
      - {condition: =Local.n = 1, actions: [{kind: send, text: wrong}]}
      - {condition: =Local.n = 5, actions: [{kind: send, text: second}]}
      - {condition: =1 / (Local.n - 5) > 0, actions: [{kind: send, text: wrong}]}
    elseActions: [{kind: send, text: wrong}]
  #> second
  - kind: ConditionGroup
    conditions: [{condition: =Local.n = 5}]
    elseActions: [{kind: send, text: wrong}]
  - kind: ConditionGroup
    conditions: [{condition: false, actions: [{kind: send, text: wrong}]}]
    elseActions:
  - {kind: GotoAction, actionId: entry}
  - kind: ConditionGroup
    id: group
    conditions:
      - {id: entry, condition: =Local.n = 0, actions: [{kind: send, text: entry}]}
    elseActions: [{kind: send, text: otherwise}]
  #> entry
  - kind: If
    condition: =Local.n = 5
    then: [{kind: SetVariable, variable: Local.n, value: 6}, {kind: GotoAction, target: group}]
  #> otherwise
  - {kind: GotoAction, actionId: inside}
  - kind: If
    condition: false
    then: [{kind: send, text: wrong}, {kind: send, id: inside, text: inside}]
    else: [{kind: send, text: wrong}]
  #> inside
  - {kind: send, text: enabled, disabled: false}
  #> enabled
  - {kind: send, text: wrong, disabled: =Local.n = 6}
  - {kind: send, text: wrong}
