# `pick` hands its number to the kind of edge that the test names.
types:
  Via: {oneOf: {when: u64, switch: u64, select: u64, sends: u64, nothing: ()}}
start: pick
executors:
  pick: {input: Via, output: Via}
  by_when: {input: u64, output: u64}
  by_switch: {input: u64, output: u64}
  by_select: {input: u64, output: u64}
  count_to: {input: u64, sends: u64}
  even: {input: u64, output: String}
  big: {input: u64, output: String}
  other: {input: u64, output: String}
edges:
  - from: pick
    match: {when: by_when, switch: by_switch, select: by_select, sends: count_to, nothing: []}
  - {from: by_when, to: even, when: is_even}
  - {from: by_when, to: big, when: is_big}
  - from: by_switch
    switch:
      - {when: is_big, to: big}
      - {when: is_even, to: even}
    default: other
  - {from: by_select, to: [other, big, even], select: by_digits}
  - {from: count_to, to: [other, even]}
outputs: [even, big, other]
