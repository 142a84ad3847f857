start: chat
executors:
  chat: {workflow: chat.yaml}
outputs: [chat]
