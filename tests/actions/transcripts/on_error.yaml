x-report: &report [{kind: send, text: "failed: {Error.Message}"}]
x-fail: &fail {kind: InvokeFunctionTool, functionName: work}
actions:
  - {kind: SetVariable, variable: Local.n, value: 0, onError: *report}
  - {kind: SetVariable, variable: Local.n, value: =1 / Local.n, onError: [{kind: send, text: "still {Local.n}"}]}
  #> still 0
  - {<<: *fail, onError: []}
  #@ work {}
  #< error: ignored

  # On a container it covers all that is inside, and the run goes on after the container.
  - kind: Foreach
    source: [1, 2]
    actions: [*fail, {kind: send, text: wrong}]
    onError: *report
  #@ work {}
  #< error: once
  #> failed: once
  - kind: Foreach
    source: [1, 2]
    actions: [{<<: *fail, onError: [{kind: ContinueLoop}]}, {kind: send, text: "did {Local.item}"}]
    onError: [{kind: send, text: wrong}]
  #@ work {}
  #< error: skipped
  #@ work {}
  #< null
  #> did 2
  - kind: ConditionGroup
    conditions:
      - condition: true
        actions: [{<<: *fail, onError: [*fail]}]
    onError: *report
  #@ work {}
  #< error: first
  #@ work {}
  #< error: in the handler
  #> failed: in the handler

  - {<<: *fail, id: again, onError: [{kind: GotoAction, actionId: again}]}
  #@ work {}
  #< error: not yet
  #@ work {}
  #< "at last"
  #> at last

  # An `onError` covers nothing after its action, and the error names the innermost action.
  - kind: Foreach
    source: [1]
    actions:
      - {kind: send, text: before}
      #> before
      - {kind: SetVariable, id: deep, variable: Local.n.field, value: 1}
      #! action `deep` (on_error.yaml:52) failed in step 10: cannot set the field `field` of a number
