maxTurns: 4
inputs: {rows: integer}
actions:
  - {kind: RequestExternalInput}
  - kind: Foreach
    source: =Sequence(inputs.rows)
    actions: [{kind: send, id: each, text: "${item}"}]
    onError: []
