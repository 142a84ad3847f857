actions:
  - kind: ParseValue
    variable: Local.a
    value: "1"
    valueType: {kind: Number, properties: {a: String}}
#                                         ^^^^^^^^^^^ conflicting_keys: only a record or a table has `properties`
#= remove them, or change the type
