actions:
  - kind: HttpRequestAction
    method: =inputs.method
    url: =If(IsBlank(inputs.url), Env.URL & "/start", inputs.url)
    queryParameters: {q: =inputs.query, key: =Env.KEY}
    headers: {X-Key: =Env.KEY, X-Note: =inputs.note}
    body: {kind: json, content: {a: 1}}
    connection: {name: =inputs.connection}
    requestTimeoutInMilliseconds: =inputs.timeout
    response: Local.body
  - {kind: SendActivity, activity: "{Local.body}"}
