actions:
  - {kind: Foreach, source: 3, actions: []}
#                           ^ type_mismatch: `source` must be a table, but is the single value `3`
#= to repeat 3 times, write `=Sequence(3)`
