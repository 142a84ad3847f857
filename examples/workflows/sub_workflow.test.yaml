description: Each title gets a run of slug.yaml, whose handlers are scripted here too.
input: Hello World; Good Night
executors:
  split: [[Hello World, Good Night]]
  words: [[hello, world], [good, night]]
  join: [hello-world, good-night]
  link: [/hello-world, /good-night]
expect:
  outputs: [/hello-world, /good-night]
