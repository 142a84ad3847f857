agents:
  Reviewer:
    instructions: ="Review in " & Coalesce(Env.LANGUAGE, "English") & "."
    model: {id: small, options: {temperature: 0.25, seed: -1}, connection: {key: =Env.TOKEN}}
    outputSchema:
      properties:
        score: number
        note: {kind: string, description: Only if it is poor.}
        tags: {kind: array, items: string}
        faults: {kind: array, items: {kind: object, properties: {line: integer}}}
actions:
  - {kind: InvokeAzureAgent, agent: Reviewer, output: {responseObject: Local.review, autoSend: false}}
  - kind: SendActivity
    activity: '{Local.review.score * 2}/{Local.review.note}/{Concat(Local.review.tags, Value)}/{Sum(Local.review.faults, line)}'
