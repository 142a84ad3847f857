actions:
  - kind: HttpRequestAction
    url: https://shop.example/stock
    response: Local.stock
    retry: {attempts: 3, backoff: 100ms}
    timeout: 1s
    onError:
      - {kind: SendActivity, activity: =Error.Message}
  - kind: Question
    id: confirm
    question: "{Local.stock} left. Buy?"
    variable: Local.reply
    timeout: 1d
    onError:
      - {kind: SendActivity, activity: =Error.Message}
