types:
  Grade: [pass, fail]
  Review: {why: String, grade: Grade}
start: review
executors:
  review: {input: String, output: Review, agent: Reviewer}
  grades: {input: Review, output: Vec<Grade>, agent: Reviewer, prompt: "{Message.why}"}
edges:
  - {from: review, to: grades}
outputs: [grades]
