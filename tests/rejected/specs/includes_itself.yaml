start: again
executors:
  again: {workflow: includes_itself.yaml}
outputs: [again]
