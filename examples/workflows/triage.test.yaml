x-ticket: &ticket {id: 1, plan: business, body: I cannot log in.}
x-case: &case {ticket: *ticket, topic: account}

scenarios:
  an urgent ticket pages the engineer:
    input: *ticket
    executors:
      classify: [*case]
      page: [Paged]
    predicates: {is_urgent: [true]}
    expect: {outputs: [Paged]}

  a ticket with an article is answered:
    input: *ticket
    executors:
      classify: [*case]
      search: [{found: {ticket_id: 1, article: Resetting a password}}]
      reply: [Answered]
    predicates: {is_urgent: [false]}
    expect: {outputs: [Answered]}

  any other ticket is queued:
    input: *ticket
    executors:
      classify: [*case]
      search: [{missing: *case}]
      enqueue: [Queued]
    predicates: {is_urgent: [false]}
    expect: {outputs: [Queued]}
