name: group_chat
description: Agents share one conversation, and a chair picks who speaks next.
agents:
  Chair:
    model: &model =Coalesce(Env.OPENAI_MODEL, "gpt-4.1-mini")
    instructions: You chair a meeting. Pick who speaks next, or nobody once all is said.
    outputSchema:
      speaker: {kind: string, required: true, enum: [Designer, Engineer, nobody]}
  Designer:
    model: *model
    instructions: You are a designer. Speak for the user, in one sentence.
  Engineer:
    model: *model
    instructions: You are an engineer. Say what it takes to build, in one sentence.
actions:
  - kind: Foreach
    source: =Sequence(6)
    itemName: round
    actions:
      - kind: InvokeAzureAgent   # given its own input, the chair stays out of the conversation
        id: choose
        agent: Chair
        input: {messages: =Conversation.messages}
        output: {responseObject: Local.choice, autoSend: false}
      - kind: If
        condition: =Local.choice.speaker = "nobody"
        then: [{kind: BreakLoop}]
      - {kind: InvokeAzureAgent, id: speak, agent: =Local.choice.speaker, output: {autoSend: false}}
      - {kind: SendActivity, activity: "{Agent.name}: {Agent.text}"}
