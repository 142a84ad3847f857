x-refused: &refused [{kind: send, text: refused}]
actions:
  - {kind: ParseValue, variable: Local.n, value: " 1.50 ", valueType: Number}
  - {kind: ParseValue, variable: Local.i, value: "-1e3", valueType: int}
  - {kind: ParseValue, variable: Local.s, value: 12, valueType: string}
  - {kind: ParseValue, variable: Local.same, value: "12"}
  - {kind: send, text: "{Local.n * 2} {Local.i} {JSON(Local.s)} {JSON(Local.same)}"}
  #> 3 -1000 "12" "12"
  - {kind: ParseValue, variable: Local.n, value: =Blank(), valueType: Number}
  - {kind: send, text: "{IsBlank(Local.n)}"}
  #> True
  - kind: Foreach
    source: ["TRUE", "yes", "1", " On ", 1, true, "maybe", 0, false]
    actions:
      - {kind: ParseValue, variable: Local.b, value: =Local.item, valueType: bool}
      - {kind: SetTextVariable, variable: Local.all, value: "{Local.all} {Local.b}"}
  - {kind: send, text: =Local.all}
  #> True True True True True True False False False

  - {kind: ParseValue, variable: Local.day, value: "2024-02-29", valueType: Date}
  - {kind: ParseValue, variable: Local.moment, value: "2024-02-29T13:45:00", valueType: DateTime}
  - {kind: ParseValue, variable: Local.time, value: "13:45:10", valueType: Time}
  - {kind: send, text: "{Day(Local.day)} {Hour(Local.moment)} {Second(Local.time)}"}
  #> 29 13 10
  - {kind: ParseValue, variable: Local.day, value: =Local.moment, valueType: Date}
  - {kind: send, text: "{Month(Local.day)}"}
  #> 2

  - {kind: ParseValue, variable: Local.r, value: "```json\n{\"a\": 1}\n```", valueType: object}
  - {kind: ParseValue, variable: Local.t, value: "[1, 2]", valueType: Table}
  - {kind: send, text: "{Local.r.a} {Sum(Local.t, Value)}"}
  #> 1 3
  - kind: ParseValue
    variable: Local.r
    value: '{"age": "7", "pets": [{"name": 1, "legs": 4}], "dropped": 0}'
    valueType:
      kind: Record
      properties:
        age: Number
        pets: {type: {kind: Table, properties: {name: String}}}
  - {kind: send, text: =JSON(Local.r)}
  #> {"age":7,"pets":[{"name":"1"}]}

  - {kind: ParseValue, variable: Local.n, value: twelve, valueType: Number, onError: *refused}
  #> refused
  - {kind: ParseValue, variable: Local.n, value: [1], valueType: Number, onError: *refused}
  #> refused
  - {kind: ParseValue, variable: Local.b, value: {a: 1}, valueType: Boolean, onError: *refused}
  #> refused
  - {kind: ParseValue, variable: Local.day, value: "2023-02-29", valueType: Date, onError: *refused}
  #> refused
  - {kind: ParseValue, variable: Local.t, value: "[1,", valueType: array, onError: *refused}
  #> refused
  - {kind: ParseValue, id: last, variable: Local.r, value: "[1]", valueType: Record}
  #! action `last` (parse_value.yaml:54) failed in step 2: expected the JSON of a record, found that of a table
