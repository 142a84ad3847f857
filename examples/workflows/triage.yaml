name: triage
description: Pages the engineer on call for an urgent ticket, and answers or queues any other.
types:
  Plan: [free, business]
  Topic: [outage, billing, account, other]
  Ticket: {id: u64, plan: Plan, body: String}
  Case: {ticket: Ticket, topic: Topic}
  Answer: {ticket_id: u64, article: String}
  Lookup: {oneOf: {found: Answer, missing: Case}}
start: classify
executors:
  classify: {input: Ticket, output: Case, description: Works out what a ticket is about.}
  page:     {input: Case, output: String, description: Wakes the engineer on call.}
  search:   {input: Case, output: Lookup, description: Looks for a help article.}
  reply:    {input: Answer, output: String, description: Sends the article to the customer.}
  enqueue:  {input: Case, output: String, description: Leaves the ticket to the support team.}
edges:
  - from: classify
    switch:
      - {when: is_urgent, to: page}
    default: search
  - {from: search, match: {found: reply, missing: enqueue}}
outputs: [page, reply, enqueue]
