types:
  Parcel: {order: crate::expansions::Order, wait: std::time::Duration, sizes: HashSet<std::path::PathBuf>}
start: check
executors:
  check: {request: Parcel, response: Parcel}
outputs: [check]
