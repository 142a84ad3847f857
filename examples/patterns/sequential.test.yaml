input: a folding bicycle
agents:
  Writer: ["Fold it up, ride it out, take it everywhere you go."]
  Editor: [Fold it. Ride it.]
expect:
  outputs: [Fold it. Ride it.]
  calls: [{agent: Writer}, {agent: Editor}]
