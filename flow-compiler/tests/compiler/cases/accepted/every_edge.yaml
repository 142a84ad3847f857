name: every_edge
description: One of each kind of edge.
maxSteps: 1_000
schedule: lockstep
types:
  Level: [low, high]
  Verdict: {oneOf: {approved: u64, rejected: Level, dropped: ()}}
start: split
executors:
  split: {input: u64, sends: u64, state: Vec<u64>}
  left: {input: u64, output: u64}
  right: {input: u64, output: bool}
  join: {input: "(u64, bool)", output: Verdict}
  grade: {input: Level, output: Option<u64>}
# ^^^^^ held_branch: `grade` follows `join`, but may wait for `split` too
#= with `schedule: eager` it starts at once, even if the other then fails
  page: {input: u64, output: u64}
  mail: {input: u64, output: u64}
  file: {input: Vec<u64>, output: String}
edges:
  - {from: split, to: [left, right], label: both}
  - {from: [left, right], to: join}
  - {from: join, match: {approved: page, rejected: grade, dropped: []}}
  - {from: grade, match: {some: split, none: []}}
  - from: page
    switch:
      - {when: is_big, to: mail}
    default: []
  - {from: left, to: [page, mail], select: channels}
  - {from: [page, mail], to: file}
outputs: [file, page]
