input: I was charged twice.
agents:
  Reception: [{message: One moment., next: Billing}]
  Billing: [{message: I have refunded one charge., next: nobody}]
expect:
  outputs: ["Reception: One moment.", "Billing: I have refunded one charge."]
  calls: [{agent: Reception}, {agent: Billing}]
