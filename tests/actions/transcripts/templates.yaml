actions:
  - {kind: SetVariable, variable: Local.n, value: =4 / 2}
  - {kind: SetVariable, variable: Local.none, value: null}
  - {kind: SendActivity, activity: "  {Local.n}, {Local.n * 1.50}, [{Local.none}], {Local.n > 1}  "}
  #> 2, 3, [], True
  - {kind: SendActivity, activity: '="is " & (Local.n > 1) & " {Local.n}"'}
  #> is true {Local.n}
  - kind: SendActivity
    activity: {Local.n}
  #> 2
  - {kind: SendActivity, activity: {text: " kept {Local.n} "}}
  #> \skept 2\s
  - {kind: SendActivity, activity: {kind: Message, text: [" one", "{Local.n}", "three "]}}
  #> one2three
  - {kind: SendMessage, message: " message {Local.n} "}
  #> message 2
  - kind: SendActivity
    activity: |
      first {Upper("a}")}
      second
  #> first A}\nsecond
  - {kind: SendActivity, activity: 'Reply as {"n": {Local.n}} or {} for ${Local.n} {"{"}x}'}
  #> Reply as {"n": 2} or {} for $2 {x}
  - {kind: SendActivity, activity: "={a: [1]}"}
  #> {\n  "a": [\n    1\n  ]\n}
  - {kind: SetVariable, variable: Local.plain, value: "not {Local.n}"}
  - {kind: SendActivity, activity: =Local.plain}
  #> not {Local.n}

  - {kind: SendActivity, activity: ""}
  - {kind: SendActivity, activity: "  "}
  - {kind: SendActivity, activity: =Local.none}
  - {kind: SendActivity, activity: =0}
  #> 0
  - {kind: SendActivity, activity: =false}
  #> False

  - {kind: SendActivity, activity: '=Concat("a", Local.none, Local.n)'}
  #> a2
  - {kind: SendActivity, activity: '=Concat([1, 2], Value * 2, "+")'}
  #> 2+4
  - {kind: SendActivity, activity: '=UserMessage("hi").Text & "/" & AgentMessage("ho").Role'}
  #> hi/assistant
  - {kind: SendActivity, activity: '=MessageText(Table(UserMessage(" a "), AgentMessage("b")))'}
  #> a\nb
  - {kind: SendActivity, activity: '{IsBlank(UserMessage(""))}'}
  #> True
