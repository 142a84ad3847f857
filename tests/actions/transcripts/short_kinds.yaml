#: Oak
actions:
  - {kind: set, name: count, value: 9}
  - {kind: set, name: copy, value: "${count}"}
  - {kind: set, name: line, value: "${input} has ${count} {count}"}
  - {kind: set, name: order, value: {tags: [new, "${input}"]}}
  - {kind: send, text: "${line}; {JSON(Local.copy)}; ${Local.count}"}
  #> Oak has 9 {count}; 9; 9
  - {kind: agent, agent: Writer, prompt: "Greet ${input}", into: reply}
  #@ Writer {} [user: Greet Oak]
  #< 10
  - {kind: agent, agent: "${input}", prompt: "${reply}"}
  #@ Oak {} [user: 10]
  #< unsent

  - &if {kind: if, cond: {left: "${count}", op: eq, right: 9.0}, then: [{kind: send, text: holds}], else: [{kind: send, text: fails}]}
  #> holds
  - {<<: *if, cond: {left: "${reply}", op: eq, right: 10}}
  #> holds
  - {<<: *if, cond: {left: "${input}", op: ne, right: oak}}
  #> holds
  - {<<: *if, cond: {left: "${count}", op: lt, right: "${reply}"}}
  #> holds
  - {<<: *if, cond: {left: "${count}", op: le, right: 9}}
  #> holds
  - {<<: *if, cond: {left: "${count}", op: gt, right: 9}}
  #> fails
  - {<<: *if, cond: {left: apple, op: ge, right: banana}}
  #> fails
  - {<<: *if, cond: {left: "${line}", op: contains, right: has}}
  #> holds
  - {<<: *if, cond: {left: "${order.tags}", op: contains, right: Ad}}
  #> fails
  - {<<: *if, cond: {left: "${order.tags}", op: contains, right: Oak}}
  #> holds
  - {<<: *if, cond: {left: "${order}", op: lt, right: 1}, onError: [{kind: send, text: no order}]}
  #> no order
