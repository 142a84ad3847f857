start: outer
executors:
  outer: {workflow: ../one_mistake/includes_itself_indirectly.yaml}
#                   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ recursive_workflow: sub-workflow `includes_itself_indirectly.yaml` includes itself: includes_itself_indirectly.yaml -> includes_parent.yaml -> includes_itself_indirectly.yaml
#= to repeat work, draw a cycle of edges within one file
outputs: [outer]
