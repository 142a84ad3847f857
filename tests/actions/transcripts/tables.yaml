x-report: &report [{kind: send, text: "failed: {Error.Message}"}]
actions:
  - {kind: EditTable, table: Local.t, value: b}
  - {kind: EditTable, variable: Local.t, operation: ADD, value: c}
  - {kind: EditTable, table: Local.t, operation: insert, value: a, index: 0}
  - {kind: EditTable, table: Local.t, operation: insert, value: b, index: 99}
  - &show {kind: send, text: "=JSON(Local.t, JSONFormat.FlattenValueTables)"}
  #> ["a","b","c","b"]
  - {kind: EditTable, table: Local.t, operation: remove, value: b}
  - {kind: EditTable, table: Local.t, operation: remove, index: 99}
  - {kind: EditTable, table: Local.t, operation: update, value: z, index: =-1}
  - {kind: EditTable, table: Local.t, operation: set, value: C, index: 1}
  - {kind: EditTable, table: Local.t, operation: remove, index: 0}
  - *show
  #> ["C","b"]
  - {kind: EditTable, table: Local.t, operation: clear}
  - *show
  #> []
  - {kind: SetVariable, variable: Local.t, value: lone}
  - {kind: EditTable, itemsVariable: Local.t, changeType: Add, value: 1, onError: *report}
  #> failed: the variable must hold a table, but holds text
  - {kind: EditTable, table: Local.t, value: more}
  - *show
  #> ["lone","more"]

  - {kind: SetVariable, variable: Local.t, value: [{id: 1, n: a}, {id: 2, n: b}, {id: 1, n: c}]}
  - {kind: EditTableV2, table: Local.t, operation: update, key: id, item: {id: 1, n: A}}
  - {kind: EditTableV2, table: Local.t, operation: addOrUpdate, key: id, item: {id: 2, n: B}}
  - {kind: EditTableV2, table: Local.t, operation: addOrUpdate, key: id, value: {id: 3, n: D}}
  - {kind: send, text: "=Concat(Local.t, n)"}
  #> ABcD
  - {kind: EditTableV2, table: Local.t, operation: remove, key: id, item: {id: 1}}
  - {kind: send, text: "=Concat(Local.t, n)"}
  #> BD

  - {kind: SetVariable, variable: Local.t, value: [{id: 1}]}
  - {kind: SetVariable, variable: Local.copy, value: =Local.t}
  - {kind: EditTable, itemsVariable: Local.t, changeType: Add, value: {id: 2, cut: off}, resultVariable: Local.row}
  - {kind: EditTableV2, itemsVariable: Local.t, changeType: {kind: AddItemOperation, value: 1}}
  - {kind: EditTableV2, itemsVariable: Local.t, changeType: {kind: AddItemOperation, value: 3}}
  - &both {kind: send, text: "{JSON(Local.t)} {JSON(Local.row)}"}
  #> [{"id":1},{"id":2},{"id":1},{"id":3}] {"id":2}
  - {kind: EditTable, itemsVariable: Local.t, changeType: TakeFirst, resultVariable: Local.row}
  - *both
  #> [{"id":2},{"id":3}] {"id":1}
  - {kind: EditTableV2, itemsVariable: Local.t, changeType: {kind: TakeLastItemOperation, resultVariable: Local.row}}
  - *both
  #> [{"id":2}] {"id":3}
  - {kind: EditTable, itemsVariable: Local.t, changeType: Remove, value: [{id: 2}], resultVariable: Local.row}
  - *both
  #> [] {}
  - {kind: EditTable, itemsVariable: Local.t, changeType: TakeLast, resultVariable: Local.row}
  - *both
  #> [] null
  - {kind: EditTable, itemsVariable: Local.t, changeType: Add, value: 7, resultVariable: Local.row}
  - {kind: send, text: "{Local.row.Value} {JSON(Local.copy)}"}
  #> 7 [{"id":1}]

  - {kind: SetVariable, variable: Local.t, value: [1, 2, 3, 2]}
  - {kind: EditTableV2, itemsVariable: Local.t, changeType: {kind: RemoveItemOperation, value: "=[2]"}}
  - {kind: EditTableV2, itemsVariable: Local.t, changeType: {kind: TakeFirstItemOperation}}
  - *show
  #> [3]
  - {kind: EditTableV2, itemsVariable: Local.t, changeType: {kind: ClearItemsOperation}}
  - {kind: EditTable, itemsVariable: Local.copy, changeType: Clear}
  - {kind: EditTable, table: Local.order.lines, value: pen}
  - {kind: send, text: "{CountRows(Local.t)} {CountRows(Local.copy)} {CountRows(Local.order.lines)}"}
  #> 0 0 1

  # A formula reads the very variable that it goes into.
  - {kind: SetValue, path: Local.own, value: '=ParseJSON("[1, 2, 3]")'}
  - {kind: SetValue, path: Local.own, value: "=Filter(Local.own, Value >= Average(Local.own, Value))"}
  - {kind: EditTable, table: Local.own, value: "=Sum(Local.own, Value * CountRows(Local.own))"}
  - {kind: SetValue, path: Local.own, value: "=Sum(Local.own, Value + Last(Local.own).Value)"}
  - {kind: SetValue, path: Local.own, value: "=Sum(Local.own, Local.own)"}
  - {kind: send, text: "{Local.own}"}
  #> 90
