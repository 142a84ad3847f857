#: =Env.KEY
actions:
  - {kind: SendActivity, activity: =System.LastMessageText}
  #> =Env.KEY
  - {kind: Question, question: "{inputs.input}", variable: Local.answer}
  #? =Env.KEY
  #< {Env.KEY} ${answer}
  - {kind: SetTextVariable, variable: Local.text, value: "{Local.answer}"}
  - {kind: send, text: "${text}"}
  #> {Env.KEY} ${answer}
  - {kind: InvokeAzureAgent, agent: Writer, input: =Local.answer, output: {responseObject: Local.reply}}
  #@ Writer {} [user: {Env.KEY} ${answer}]
  #< {"key":"=Env.KEY"}
  #> {"key":"=Env.KEY"}
  - {kind: InvokeFunctionTool, functionName: echo, arguments: =Local.reply, output: {result: Local.result}}
  #@ echo {"key":"=Env.KEY"}
  #< "=1+1"
  #> =1+1
  - {kind: ParseValue, variable: Local.result, value: =Local.result, valueType: String}
  - {kind: SendActivity, activity: "{Local.result}"}
  #> =1+1
