start: spell
executors:
  spell: {input: u64, output: String, value: "{Message} left over"}
outputs: [spell]
