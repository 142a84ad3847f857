agents:
  Grader:
    outputSchema:
      grade: {kind: string, enum: [pass, fail]}
      author: {kind: object, properties: {name: string}}
actions:
  - {kind: InvokeAzureAgent, agent: Grader, output: {responseObject: Local.review}}
  - {kind: SendActivity, activity: '=If(Local.review.grade = "passed", "Well done")'}
#                                                            ^^^^^^^^ unknown_name: the enum has no value `passed`
#= did you mean `pass`?
