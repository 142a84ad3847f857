kind: Prompt
name: Clerk
description: Looks after orders.
maxTurns: 3
tools:
  - kind: function
    name: find
    bindings: {find_order: find_order}
    parameters:
      - {name: order, type: integer, required: true}
      - {name: note, type: string}
  - {kind: function, name: refund, parameters: {order: integer}, requireApproval: true}
