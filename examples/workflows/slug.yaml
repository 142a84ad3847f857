name: slug
description: Turns a title into a part of a URL.
start: words
executors:
  words: {input: String, output: Vec<String>}
  join:  {input: Vec<String>, output: String}
edges:
  - {from: words, to: join}
outputs: [join]
