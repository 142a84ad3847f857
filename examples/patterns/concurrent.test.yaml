input: a four-day week
agents:
  Optimist: [Rested people do better work.]
  Sceptic: [Customers call on Fridays too.]
  Judge: [Try it with a rota.]
expect:
  outputs: [Try it with a rota.]
  calls: [{agent: Optimist}, {agent: Sceptic}, {agent: Judge}]
