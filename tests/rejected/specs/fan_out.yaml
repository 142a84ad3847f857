start: ask
executors:
  ask: {request: u8, response: crate::Order}
  left: {request: crate::Order, response: ()}
  right: {request: crate::Order, response: ()}
edges:
  - {from: ask, to: [left, right]}
