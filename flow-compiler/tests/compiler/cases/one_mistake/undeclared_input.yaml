inputs: {city: string}
actions:
  - kind: SendActivity
    activity: =Workflow.Inputs.cty
#                              ^^^ unknown_name: there is no input `cty`
#= did you mean `city`?
