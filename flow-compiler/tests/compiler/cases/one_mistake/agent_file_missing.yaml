agents:
  Writer: {file: nowhere.yaml}
#                ^^^^^^^^^^^^ unreadable_file: there is no file `nowhere.yaml`
#= did you mean `no_start.yaml`?
actions:
  - {kind: InvokeAzureAgent, agent: Writer}
