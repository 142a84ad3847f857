# `flow test` plays these on welcome.yaml. `executors` stands in for the Rust handlers.
scenarios:
  a newcomer is greeted:
    input: world
    executors:
      look_up: [{name: world, visits: 0}]
    expect:
      outputs: ["Hello, world!"]
      calls: [{executor: look_up}]

  a regular is welcomed back:
    input: world
    executors:
      look_up: [{name: world, visits: 3}]
    expect:
      outputs: ["Welcome back, world!"]
