name: sub_workflow
description: Makes a link for each title in a list, with a run of slug.yaml for each.
start: split
executors:
  split: {input: String, sends: String}
  slug:  {workflow: slug.yaml}   # its types come from that file's `start` and `outputs`
  link:  {input: String, output: String}
edges:
  - chain: [split, slug, link]
outputs: [link]
