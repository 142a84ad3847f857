name: own_type
start: weigh
executors:
  weigh: {input: crate::Parcel, output: u32}
outputs: [weigh]
