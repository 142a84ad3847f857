actions:
  - {kind: RequestExternalInput, id: top}
  - {kind: GotoAction, actionId: top}
