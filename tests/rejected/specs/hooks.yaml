state:
  votes: {type: u8, merge: majority}
start: ask
executors:
  ask: {request: u8, response: u8}
  other: {request: u8, response: ()}
edges:
  - {from: ask, to: ask, when: is_unsure}
  - {from: ask, to: other, select: reviewers}
