types:
  Ticket: {id: String}
# ^^^^^^ name_collision: type `Ticket` is declared differently in another file of this workflow
#= a workflow and its sub-workflows share their types; make the two alike, or rename one
start: inner
executors:
  inner: {workflow: ../parts/review.yaml}
outputs: [inner]
