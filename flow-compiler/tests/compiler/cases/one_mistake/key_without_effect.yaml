actions:
  - {kind: EditTable, table: Local.rows, operation: clear, index: 1}
#                                                          ^^^^^ conflicting_keys: `index` has no effect with `clear`
#= remove it
