start: inner
executors:
  inner: {workflow: ../parts/reveiw.yaml}
#                   ^^^^^^^^^^^^^^^^^^^^ unreadable_file: there is no file `../parts/reveiw.yaml`
#= did you mean `review.yaml`?
outputs: [inner]
