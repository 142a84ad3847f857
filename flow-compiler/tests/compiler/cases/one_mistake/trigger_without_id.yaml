kind: Workflow
trigger:
#< missing_key: `trigger` has no `id`
#= give the workflow's name as `id`
  kind: OnConversationStart
  actions: [{kind: EndWorkflow}]
