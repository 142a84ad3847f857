allow: [unknown_key, unset_variable, unreachable_action]
actions:
  - {kind: EndWorkflow, owner: me}
  - kind: SendActivity
    activity: =Local.never.set & made.up
