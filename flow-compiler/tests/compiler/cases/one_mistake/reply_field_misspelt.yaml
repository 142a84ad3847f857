agents:
  Grader:
    outputSchema:
      grade: {kind: string, enum: [pass, fail]}
      author: {kind: object, properties: {name: string}}
actions:
  - {kind: InvokeAzureAgent, agent: Grader, output: {responseObject: Local.review}}
  - {kind: SendActivity, activity: '{Local.review.author.nmae}'}
#                                                        ^^^^ unknown_field: there is no field `nmae`
#= did you mean `name`?
