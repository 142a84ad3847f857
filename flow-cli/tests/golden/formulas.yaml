name: formulas
types:
  Priority: [low, high]
  Ticket: {id: u64, body: String}
  Triage: {ticket: Ticket, priority: Priority}
state:
  threshold: {type: u32, initial: 1000}
start: classify
executors:
  classify: {input: Ticket, output: Triage, agent: Classifier, prompt: "Classify: {Message.body}"}
  page: {input: Triage, output: String, value: '="Paged for ticket " & Message.ticket.id'}
  answer:
    input: Triage
    output: String
    actions:
      - {kind: Question, question: "Reply to {Message.ticket.body}", variable: Local.reply}
    value: =Trim(Local.reply)
edges:
  - from: classify
    switch:
      - {when: '=Message.priority = "high" Or Message.ticket.id < State.threshold', to: page}
    default: answer
outputs: [page, answer]
