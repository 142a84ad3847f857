types:
  Review: {grade: String, reason: String}
agents:
  Grader:
    outputSchema: {grade: string}
start: grade
executors:
  grade: {input: String, output: Review, agent: Grader}
#                                ^^^^^^ type_mismatch: the `outputSchema` of agent `Grader` lacks the field `reason` of `Review`
#= make the two agree, or remove `outputSchema`: `output` is a schema too
outputs: [grade]
