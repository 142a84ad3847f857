types:
  Level: [low, high]
start: grade
executors:
  grade: {input: Option<Level>, output: Option<Level>}
  known: {input: Level, output: Level}
  whole: {input: Level, output: Level}
  bare: {input: (), output: Option<()>}
  option: {input: Option<()>, output: Option<()>}
  done: {input: (), output: ()}
edges:
  - {from: grade, match: {some: known, none: done}}
  - {from: known, match: {low: bare, high: whole}}
  - {from: bare, match: {some: [option, done], none: option}}
outputs: [whole, option, done]
