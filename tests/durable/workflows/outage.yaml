actions:
  - kind: HttpRequestAction
    url: ="https://shop.example/" & Env.SECRET
    headers: {Share: =1/0}
    onError:
      - {kind: SendActivity, activity: not sent}
  - kind: HttpRequestAction
    url: https://shop.example/down
    responseHeaders: Local.headers
    onError:
      - {kind: SendActivity, activity: "wait {Local.headers.wait}"}
  - {kind: HttpRequestAction, url: "https://shop.example/flaky"}
  - {kind: SendActivity, activity: sent}
