start: 🚀
executors:
  🚀: {input: u64, output: u64}
# ^ name_collision: executor `🚀` has no letter or digit to make a Rust name from
#= rename it
outputs: [🚀]
