start: leaf
executors:
  leaf: {input: (), output: ()}
