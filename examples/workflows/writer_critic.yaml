name: writer_critic
description: Revises a slogan until the critic has no more to say.
types:
  Brief: {text: String, cut: Option<String>}
  Verdict: {oneOf: {approved: String, rejected: Brief}}
state:
  drafts: {type: u32, merge: sum}
start: writer
maxSteps: 20   # a critic that is never content fails the run here
executors:
  writer:  {input: Brief, output: String, writes: [drafts]}
  critic:  {input: String, output: Verdict}
  publish: {input: String, output: String, reads: [drafts]}
edges:
  - {from: writer, to: critic}
  - {from: critic, match: {approved: publish, rejected: writer}}
outputs: [publish]
