agents:
  Plain:
  Clerk: {file: parts/clerk.yaml}
actions:
  - {kind: InvokeAzureAgent, agent: =System.LastMessageText}
