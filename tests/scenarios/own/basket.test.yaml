scenarios:
  # These two would be one name in Rust.
  own types pass: &scenario
    input: {grams: 0}
    executors: {weigh: [{grams: 1.5}]}
    expect: {outputs: [{grams: 1.50}], result: {most: 0}}
  Own types pass!: *scenario
