start: one
executors:
  one: {workflow: ../parts/review.yaml}
  again: {input: bool, output: Ticket}
  two: {workflow: ../parts/review.yaml}
edges:
  - {chain: [one, again, two]}
outputs: [two]
