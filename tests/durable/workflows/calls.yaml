actions:
  - kind: HttpRequestAction
    id: fetch
    url: ="https://shop.example/" & Env.SECRET
    headers: {Authorization: =Env.SECRET, Nonce: =GUID()}
    queryParameters: {key: =Env.SECRET, at: =Now()}
  - {kind: InvokeFunctionTool, id: pay, functionName: pay, arguments: {key: =Env.SECRET, luck: =Rand()}}
  - {kind: Question, id: rate, question: "How was it?", variable: Local.rating}
