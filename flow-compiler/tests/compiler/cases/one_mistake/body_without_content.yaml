actions:
  - {kind: HttpRequestAction, url: "https://example.com", body: {kind: json}}
#                                                         ^^^^ missing_key: `body` has no `content`
#= give what to send as `content`
