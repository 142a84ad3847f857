types:
  Order: crate::expansions::Order
  Parcel: {order: Order, wait: std::time::Duration, sizes: HashSet<std::path::PathBuf>}
  Delivery: {oneOf: {signed: Parcel, lost: ()}}
state:
  last: Option<Order>
start: pack
executors:
  pack: {input: Order, output: Parcel}
  sign: {request: Parcel, response: Delivery, description: Asks for a signature.}
  first: {workflow: parts/weigh.yaml}
  second: {workflow: parts/weigh.yaml}
edges:
  - {from: pack, to: sign}
  - {from: sign, match: {signed: first, lost: []}}
  - {from: first, to: second}
outputs: [second]
