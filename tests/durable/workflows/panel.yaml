actions:
  - kind: Foreach
    items: =Sequence(Workflow.Inputs.rounds)
    actions:
      - kind: Parallel
        branches:
          - actions: [{kind: InvokeAzureAgent, agent: Plain}]
          - actions: [{kind: InvokeAzureAgent, agent: Plain}]
