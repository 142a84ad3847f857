state:
  most: {type: u32, merge: larger}
start: weigh
executors:
  weigh: {input: crate::Parcel, output: crate::Parcel, writes: [most]}
outputs: [weigh]
