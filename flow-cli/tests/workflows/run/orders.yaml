name: orders
types:
  Order: {id: u64}
start: split
executors:
  split: {input: u64, sends: Order}
  approve: {workflow: approve.yaml}
  archive: {input: Order, output: ()}
  ship: {input: bool, output: String}
edges:
  - {from: split, to: [approve, archive], select: route}
  - {from: approve, to: ship, when: is_approved}
outputs: [ship]
