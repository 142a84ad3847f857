actions:
  - {kind: SendActivity, id: greet, activity: Hello}
  - kind: ConditionGroup
    conditions: [{id: greet, condition: true}]
#                     ^^^^^ duplicate_id: duplicate id `greet`
#= ids are unique across the file; rename one
