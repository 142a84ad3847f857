name: concurrent
description: Two agents judge one idea at the same time, and a third weighs what they say.
agents:
  Optimist:
    model: &model =Coalesce(Env.OPENAI_MODEL, "gpt-4.1-mini")
    instructions: In one sentence, give the best reason to try the idea.
  Sceptic:
    model: *model
    instructions: In one sentence, give the idea's greatest risk.
  Judge:
    model: *model
    instructions: Weigh the arguments, and advise in one sentence.
start: idea
executors:
  idea:    {input: String, output: String, value: =Message}
  favour:  {input: String, output: String, agent: Optimist}
  against: {input: String, output: String, agent: Sceptic}
  weigh:
    input: Vec<String>
    output: String
    agent: Judge
    prompt: "For: {First(Message).Value} Against: {Last(Message).Value}"
edges:
  - {from: idea, to: [favour, against]}
  - {from: [favour, against], to: weigh}
outputs: [weigh]
