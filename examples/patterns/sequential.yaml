name: sequential
description: Each agent works on what the one before it wrote.
agents:
  Writer:
    model: &model =Coalesce(Env.OPENAI_MODEL, "gpt-4.1-mini")
    instructions: You write one short slogan for a product, and nothing else.
  Editor:
    model: *model
    instructions: You make a slogan shorter and plainer. Reply with the slogan alone.
start: write
executors:
  write: {input: String, output: String, agent: Writer, prompt: "A slogan for {Message}"}
  edit:  {input: String, output: String, agent: Editor}
edges:
  - {from: write, to: edit}
outputs: [edit]
