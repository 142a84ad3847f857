types:
  Priority: [low, high]
  Ticket: {id: u64, body: String, tags: Vec<String>}
  Triage: {priority: Priority, note: Option<String>}
state:
  threshold: {type: u64, initial: 18446744073709551614}
  team: {type: String, initial: support}
start: tidy
executors:
  tidy:
    input: Ticket
    output: Ticket
    value: {id: =Message.id, body: =Trim(Message.body), tags: '=Filter(Message.tags, Value <> "spam")'}
  huge: {input: Ticket, output: u8, value: =Message.id}
  sort: {input: Ticket, output: Triage, agent: Sorter, prompt: "{Message.body} ({Concat(Message.tags, Value)})"}
  page: {input: Triage, output: String, reads: [team], value: "Paged {State.team}: {Message.note}"}
  draft: {input: Triage, output: String, agent: Echo}
edges:
  - from: tidy
    switch: [{when: =Message.id > State.threshold, to: huge}]
    default: sort
  - {from: sort, to: page, when: '=Message.priority = "high"'}
  - {from: sort, to: draft, when: '=Message.priority = "low"'}
outputs: [huge, page, draft]
