x-refund: &refund {order: 7, dollars: 250}
x-large: &large
  input: *refund
  executors:
    receive: [*refund]
    pay: [Paid]
    decline: [Declined]
  predicates: {is_large: [true]}

scenarios:
  a small refund is paid at once:
    <<: *large
    predicates: {is_large: [false]}
    expect: {outputs: [Paid]}

  a large refund waits for a person:
    <<: *large
    expect:
      status: waiting
      calls: [{executor: receive}]

  an approved refund is paid:
    <<: *large
    answers: [{approved: *refund}]
    expect: {outputs: [Paid]}

  a declined refund is not paid:
    <<: *large
    answers: [{declined: *refund}]
    expect:
      calls: [{executor: receive}, {executor: decline}]
