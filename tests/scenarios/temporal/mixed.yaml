name: mixed
schedule: eager
state:
  seen: {type: u32, merge: sum}
start: split
executors:
  split: {input: String, output: String, writes: [seen]}
  shout: {input: String, output: String, value: '=Upper(Message) & State.seen', spawn: true}
  weigh: {input: String, output: u32, spawn: true}
  draft: {input: String, output: String, agent: Writer, prompt: "{Message}, {State.seen}"}
  look_up:
    input: String
    output: String
    retry: {attempts: 2, backoff: 10ms}
    actions:
      - kind: InvokeFunctionTool
        functionName: search
        arguments: {for: =Message}
        output: {result: Local.found, autoSend: false}
    value: =Text(Local.found)
  tell: {input: "(u32, String)", output: String, value: Joined}
edges:
  - {from: split, to: [shout, look_up]}
  - {from: shout, to: [weigh, draft]}
  - {from: [weigh, look_up], to: tell}
outputs: [draft, tell, look_up]
