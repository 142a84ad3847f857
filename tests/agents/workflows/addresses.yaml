inputs:
  given: {type: string, default: "https://default.example/a"}
actions:
  - {kind: SendActivity, activity: "https://only-said.example"}
  - {kind: SetVariable, variable: Local.host, value: joined.example}
  - {kind: SetVariable, variable: Local.next, value: "https://first.example/1"}
  - {kind: SetVariable, variable: Local.next, value: =Local.next & "/more"}
  - {kind: HttpRequestAction, url: "https://plain.example:8443/a?b", response: Local.body}
  - {kind: HttpRequestAction, url: =Local.next}
  - {kind: HttpRequestAction, url: '=$"https://{Local.host}/{Local.body}"'}
  - {kind: HttpRequestAction, url: '=Concatenate("https://", Env.HOST, "/a")'}
  - {kind: HttpRequestAction, url: '=Coalesce(Env.UNSET, Workflow.Inputs.given)'}
  - {kind: HttpRequestAction, url: '=If(Local.body = "https://compared.example", "https://yes.example", "https://no.example")'}
  - {kind: HttpRequestAction, url: '=Local.body & "https://later.example"'}
  - kind: Foreach
    source: [{at: "https://row.example"}]
    itemName: row
    actions: [{kind: HttpRequestAction, url: =Local.row.at}]
