start: again
executors:
  again: {workflow: includes_itself.yaml}
#                   ^^^^^^^^^^^^^^^^^^^^ recursive_workflow: sub-workflow `includes_itself.yaml` includes itself: includes_itself.yaml -> includes_itself.yaml
#= to repeat work, draw a cycle of edges within one file
outputs: [again]
