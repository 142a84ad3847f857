actions:
  - kind: ConditionGroup
    conditions:
      - actions: [{kind: EndWorkflow}]
#       ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^ missing_key: this condition has no `condition`
#= give a formula; what runs when no condition holds is the group's `elseActions`
