name: impatient
start: ask
executors:
  ask: {request: String, response: String, timeout: 1s, onError: give_up}
  give_up: {input: Failure, output: String, value: =Message.message}
outputs: [ask, give_up]
