description: |
  Every kind of edge.

  - This is *not* a [list],
  and this is no <b>HTML</b>.
types:
  Priority: [low, high]
  Ticket: {id: u64, type: String}
  Verdict: {oneOf: {approved: String, rejected: Priority, dropped: ()}}
start: split
executors:
  split: {input: Vec<Ticket>, sends: Ticket, description: Takes a batch apart.}
  rank: {input: Ticket, output: Priority}
  draft: {input: Ticket, output: String}
  judge: {input: "(Priority, String)", output: Verdict}
  escalate: {input: Priority, output: Option<String>}
  send: {input: String, output: String}
  mail: {input: String, output: ()}
  2fa: {input: String, output: ()}
  close: {input: Vec<()>, output: ()}
  log: {input: (), output: ()}
edges:
  - {from: split, to: [rank, draft], label: side by side}
  - {from: [rank, draft], to: judge}
  - {from: rank, match: {low: [], high: escalate}}
  - {from: judge, match: {approved: send, rejected: escalate, dropped: log}}
  - {from: escalate, match: {some: send, none: []}}
  - from: draft
    switch:
      - {when: is_empty, to: []}
      - {when: is_short, to: send}
      - {when: is_polite, to: send}
    default: []
  - {from: send, to: [mail, 2fa], select: channels, when: is_short}
  - {from: [mail, 2fa], to: close}
  - {from: mail, to: log}
  - {from: log, switch: [{when: is_quiet, to: []}], default: []}
outputs: [send, close]
