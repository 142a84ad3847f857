start: prase
executors:
  parse: {input: Strng, output: ()}
