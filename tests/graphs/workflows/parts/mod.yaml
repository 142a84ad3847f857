start: super
executors:
  super: {input: String, output: String}
outputs: [super]
