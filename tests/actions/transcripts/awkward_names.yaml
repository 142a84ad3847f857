# Names that Rust or the generated module has a use for.
inputs:
  type: {default: a}
  Self: {type: string, default: b}
  self: {type: string, default: c}
  "!": {default: d}
actions:
  - {kind: Foreach, source: [1], itemName: _loop_0, actions: [{kind: set, name: "2nd 値", value: "${_loop_0}"}]}
  - kind: SetMultipleVariables
    assignments:
      - {variable: Workflow.Outputs.fn, value: =inputs.type & inputs.'Self' & inputs.self & inputs.'!'}
      - {variable: Workflow.Outputs.a_b, value: 2}
      - {variable: Workflow.Outputs.aB, value: 3}
      - {variable: _loop.0, value: 4}
  - {kind: send, id: 'a "quoted" {id}', text: "{JSON(Workflow.Outputs)} {Local.'2nd 値'}"}
  #> {"aB":3,"a_b":2,"fn":"abcd"} 1
  - {kind: agent, agent: Inputs}
  #@ Inputs {} []
  #<
  - {kind: agent, agent: Agent}
  #@ Agent {} []
  #<
  - {kind: agent, agent: Program}
  #@ Program {} []
  #<
  - {kind: agent, agent: "{A}"}
  #@ {A} {} []
  #<
  - {kind: InvokeFunctionTool, functionName: string}
  #@ string {}
  #< null
  - {kind: InvokeFunctionTool, functionName: option}
  #@ option {}
  #< null
  - {kind: InvokeFunctionTool, functionName: self}
  #@ self {}
  #< null
