schedule: eager
start: fork
executors:
  fork: {input: u64, output: u64, value: =Message}
  watch: {input: u64, output: ()}
  list: {input: u64, sends: u64}
  mail: {input: u64, output: ()}
edges:
  - {from: fork, to: [watch, list]}
  - {from: list, to: mail}
