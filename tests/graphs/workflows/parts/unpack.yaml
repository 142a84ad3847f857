types:
  Parcel: {token: crate::own_types::Token, weight: u8}
start: open
executors:
  open: {input: Parcel, output: crate::own_types::Token}
outputs: [open]
