name: text
start: uppercase
executors:
  # Its line is in the error.
  uppercase: {input: String, output: String}
outputs: [uppercase]
