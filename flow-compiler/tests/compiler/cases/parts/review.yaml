types:
  Ticket: {id: u64}
start: ask
executors:
  ask: {request: Ticket, response: bool}
outputs: [ask]
