actions:
  - kind: ConditionGroup
    conditions: [{condition: true}]
    else: [{kind: EndWorkflow}]
#   ^^^^ unknown_key: unknown key `else` in this `ConditionGroup`
#= the keys here are `conditions`, `elseActions`, `kind`, `id`, `disabled` and `onError`
