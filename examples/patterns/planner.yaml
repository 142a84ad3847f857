name: planner
description: One agent splits a goal into tasks, workers do them, and another sums up.
agents:
  Planner:
    model: &model =Coalesce(Env.OPENAI_MODEL, "gpt-4.1-mini")
    instructions: Split the goal into at most three tasks, each for one worker.
    outputSchema:
      tasks:
        kind: array
        required: true
        items:
          kind: object
          properties:
            worker: {kind: string, required: true, enum: [Researcher, Writer]}
            brief: string
  Researcher:
    model: *model
    instructions: Give the facts that the task asks for, in two sentences.
  Writer:
    model: *model
    instructions: Write what the task asks for, in two sentences. Use the notes.
  Reporter:
    model: *model
    instructions: Meet the goal in one paragraph, from the notes alone.
actions:
  - kind: InvokeAzureAgent
    id: plan
    agent: Planner
    output: {responseObject: Local.plan, autoSend: false}
  - kind: Foreach
    source: =FirstN(Local.plan.tasks, 3)
    itemName: task
    actions:
      - kind: InvokeAzureAgent
        id: work
        agent: =Local.task.worker
        input: {arguments: {task: =Local.task.brief, notes: =Local.notes}}
        output: {autoSend: false}
      - {kind: SetVariable, variable: Local.notes, value: =Local.notes & Agent.text & Char(10)}
  - kind: InvokeAzureAgent
    id: report
    agent: Reporter
    input: {arguments: {goal: =System.LastMessageText, notes: =Local.notes}}
