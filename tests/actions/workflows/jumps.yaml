maxSteps: 3
inputs: {jumps: integer}
actions:
  - kind: Foreach
    source: =Sequence(10000)
    actions:
      - {kind: GotoAction, actionId: forward}
      - {kind: ContinueLoop, id: forward}
  - {kind: set, id: top, name: passes, value: =Local.passes + 1}
  - kind: If
    condition: =Local.passes <= inputs.jumps
    then:
      - {kind: GotoAction, id: back, actionId: top}
    onError: [{kind: send, text: caught}]
  - {kind: send, text: "${passes}"}
