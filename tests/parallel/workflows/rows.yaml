actions:
  - kind: Foreach
    id: rows
    items: =Workflow.Inputs.rows
    itemName: row
    indexName: place
    parallel: 2
    collect: {value: '=Local.place & ":" & Local.twice', into: Local.all}
    actions:
      - {kind: If, condition: =Local.row = 0, then: [{kind: ContinueLoop}]}
      - {kind: InvokeFunctionTool, id: double, functionName: double, arguments: {n: =Local.row}, output: {result: Local.twice}}
    onError:
      - {kind: SendActivity, activity: =Error.Message}
  - kind: Foreach
    items: =Local.all
    collect: {value: =Upper(Local.item) & "!", into: Local.loud}
    actions: []
  - {kind: SendActivity, activity: '{Concat(Local.loud, Value, " ")}'}
