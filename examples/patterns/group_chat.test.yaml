input: Should the app have a dark mode?
agents:
  Chair: [{speaker: Designer}, {speaker: Engineer}, {speaker: nobody}]
  Designer: [People read at night.]
  Engineer: [It takes a week.]
expect:
  outputs: ["Designer: People read at night.", "Engineer: It takes a week."]
  calls: [{agent: Chair}, {agent: Designer}, {agent: Chair}, {agent: Engineer}, {agent: Chair}]
