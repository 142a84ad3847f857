types:
  Token: crate::own_types::Token
  Parcel: {token: Token, weight: u8}
  Delivery: {oneOf: {signed: Parcel, lost: ()}}
state:
  vault: Option<Token>
start: pack
executors:
  pack: {input: Token, output: Parcel, state: Vec<Token>}
  sign: {request: Parcel, response: Delivery}
  unpack: {workflow: parts/unpack.yaml}
  timer: {input: (), output: std::time::Duration}
edges:
  - {from: pack, to: sign}
  - {from: sign, match: {signed: unpack, lost: timer}}
outputs: [unpack, timer]
