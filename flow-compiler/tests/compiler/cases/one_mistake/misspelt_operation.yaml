actions:
  - {kind: EditTable, table: Local.rows, operation: remov, value: 1}
#                                                   ^^^^^ invalid_value: unknown operation `remov`
#= did you mean `remove`?
