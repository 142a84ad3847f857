types:
  Fault: [none, error, panic, predicate, both]
start: lone
executors:
  lone: {input: Fault, output: Fault}
  first: {input: Fault, output: u8}
  second: {input: Fault, output: u8}
  bystander: {input: Fault, output: u8}
edges:
  - {from: lone, to: [first, second, bystander], when: is_fine}
outputs: [first, second, bystander]
