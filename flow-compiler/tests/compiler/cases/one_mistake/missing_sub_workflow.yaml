start: inner
executors:
  inner: {workflow: ../parts/nowhere_near.yaml}
#                   ^^^^^^^^^^^^^^^^^^^^^^^^^^ unreadable_file: there is no file `../parts/nowhere_near.yaml`
#= the path is relative to the file that names it
  store: {input: Ticket, output: ()}
edges:
  - {from: inner, to: store}
