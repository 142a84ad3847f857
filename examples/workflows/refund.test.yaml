scenarios:
  a small refund needs no approval:
    agents:
      Reader: [{order: 7, dollars: 40}]
    answers: [voucher]
    tools:
      pay_refund: [{receipt: R-1}]
    expect:
      outputs:
        - Order 7 is up for a refund of $40.
        - The refund is on its way.
      calls:
        - agent: Reader
        - tool: pay_refund
          arguments: {order: 7, dollars: 40, method: voucher}
      result: {receipt: R-1}

  a large refund may be rejected:
    agents:
      Reader: [{order: 7, dollars: 250}]
    answers: [card, false]
    expect:
      outputs:
        - Order 7 is up for a refund of $250.
        - The refund was not approved.
      calls: [{agent: Reader}]

  a failed payment is explained:
    agents:
      Reader: [{order: 7, dollars: 40}]
    answers: [card]
    tools:
      pay_refund: [{$error: the bank is shut}]
    expect:
      outputs:
        - Order 7 is up for a refund of $40.
        - "The payment failed: the bank is shut"
