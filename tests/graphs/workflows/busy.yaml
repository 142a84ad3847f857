# Ways to make many invocations, none of which suspends.
maxSteps: 1_000_000
types:
  Load: {oneOf: {loop: u32, flood: u32, short_runs: u32, long_run: u32}}
start: choose
executors:
  choose: {input: Load, output: Load}
  spin: {input: u32, output: u32}
  flood: {input: u32, sends: u32}
  sink: {input: u32, output: ()}
  repeat: {input: u32, sends: u32}
  inner: {workflow: parts/spin.yaml}
edges:
  - {from: choose, match: {loop: spin, flood: flood, short_runs: repeat, long_run: inner}}
  - {from: spin, to: spin, when: is_positive}
  - {from: flood, to: sink}
  - {from: repeat, to: inner}
