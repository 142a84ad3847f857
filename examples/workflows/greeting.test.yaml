scenarios:
  it is morning by default:
    input: {name: world}
    expect:
      outputs: ["Good morning, World!"]

  noon starts the afternoon:
    input: {name: world, hour: 12}
    expect:
      outputs: ["Good afternoon, World!"]

  the name is required:
    input: {hour: 12}
    expect:
      error: the input `name`
