input: Announce our move to Lisbon.
agents:
  Planner:
    - tasks:
        - {worker: Researcher, brief: Find what Lisbon offers.}
        - {worker: Writer, brief: Draft the announcement.}
  Researcher: [Lisbon has sun and engineers.]
  Writer: [We are off to Lisbon.]
  Reporter: [We are moving to Lisbon for its sun and its engineers.]
expect:
  outputs: [We are moving to Lisbon for its sun and its engineers.]
  calls: [{agent: Planner}, {agent: Researcher}, {agent: Writer}, {agent: Reporter}]
