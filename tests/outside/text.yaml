# workflows/text.yaml
name: text
start: uppercase
executors:
  uppercase: {input: String, output: String}
outputs: [uppercase]
