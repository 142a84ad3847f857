start: order
executors:
  order:
    input: String
    output: String
    retry: {attempts: 2, backoff: 10ms}
    actions:
      - {kind: HttpRequestAction, url: "https://shop.example/reserve"}
      - {kind: HttpRequestAction, url: "https://shop.example/pay"}
      - kind: Foreach
        source: [1, 2]
        parallel: 2
        actions: [{kind: HttpRequestAction, url: "https://shop.example/ship"}]
    value: done
outputs: [order]
