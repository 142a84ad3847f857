start: inner
executors:
  inner: {workflow: ../parts/silent.yaml}
  after: {input: (), output: ()}
edges:
  - {from: inner, to: after}
#   ^^^^^^^^^^^^^^^^^^^^^^^^ unreachable_executor: sub-workflow `inner` has no `outputs`, so nothing ever takes this edge
#= list an executor under `outputs` in silent.yaml
