# The `actions` workload. Flow and Microsoft's Python runtime both run this very file.
name: counter
actions:
  - kind: SetVariable
    id: reset
    variable: Local.count
    value: 0
  - kind: SetVariable
    id: add
    variable: Local.count
    value: =Local.count + 1
  - kind: SetVariable
    id: describe
    variable: Local.label
    value: ="Round " & Local.count
  - kind: If
    id: repeat
    condition: =Local.count < 100
    then:
      - kind: GotoAction
        id: again
        actionId: add
  - kind: SendActivity
    id: report
    activity: =Local.label
