description: A rejected draft goes back to the writer.
input: {text: A slogan for a bakery}
executors:
  writer: [Really very fresh bread, Fresh bread]
  critic:
    - rejected: {text: Really very fresh bread, cut: Really very}
    - approved: Fresh bread
  publish: [Fresh bread]
expect:
  outputs: [Fresh bread]
  calls:
    - executor: writer
    - executor: critic
    - executor: writer
    - executor: critic
    - executor: publish
