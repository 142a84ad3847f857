agents:
  Writer:
    instructions: ="Write in " & Local.language
#                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ invalid_value: an agent's setting can only be made of texts and `Env`
#= write `=Env.NAME` or `=Coalesce(Env.NAME, "default")`, joined with `&` if need be; what changes from call to call belongs in the agent's input
actions:
  - {kind: InvokeAzureAgent, agent: Writer}
