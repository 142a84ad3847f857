start: send-mail
executors:
  send-mail: {input: u64, output: u64}
  send_mail: {input: u64, output: u64}
edges:
  - {from: send-mail, to: send_mail}
outputs: [send_mail]
