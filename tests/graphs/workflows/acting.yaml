types:
  Order: {item: String, count: u32}
state:
  price: {type: u32, initial: 3}
start: confirm
executors:
  confirm:
    input: String
    output: Order
    actions:
      - {kind: SendActivity, activity: "A {Message} costs {State.price}."}
      - {kind: Question, question: How many?, variable: Local.count, entity: Number}
    value: {item: =Message, count: =Local.count}
  total: {input: Order, output: u32, value: =Message.count * State.price}
edges:
  - {from: confirm, to: total}
outputs: [total]
