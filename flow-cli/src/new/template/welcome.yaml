description: Greets a visitor, by whether they have been here before.
types:
  Visitor: {name: String, visits: u32}
start: look_up
executors:
  look_up: {input: String, output: Visitor}   # its handler is in src/main.rs
  greet:
    input: Visitor
    output: String
    value: Hello, {Message.name}!
  greet_again:
    input: Visitor
    output: String
    value: Welcome back, {Message.name}!
edges:
  - from: look_up
    switch:
      - {when: =Message.visits > 0, to: greet_again}
    default: greet
outputs: [greet, greet_again]
