# Branches of uneven length, so that the barrier waits.
start: receive
executors:
  receive: {input: String, output: String, value: =Message}
  price: {input: String, output: u64, value: =Len(Message)}
  draft: {input: String, output: String, agent: Writer}
  review: {request: String, response: String}
  offer: {input: "(u64, String)", output: String}
  send: {input: String, output: String, value: =Message}
  archive: {input: String, output: String, value: =Message}
edges:
  - {from: receive, to: [price, draft]}
  - {from: draft, to: review}
  - {from: [price, review], to: offer}
  - {from: offer, switch: [{when: =Message = "none", to: archive}], default: send}
outputs: [send, archive]
