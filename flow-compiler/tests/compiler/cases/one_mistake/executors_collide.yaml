start: send-mail
executors:
  send-mail: {input: u64, output: u64}
  send_mail: {input: u64, output: u64}
# ^^^^^^^^^ name_collision: executor `send_mail` and executor `send-mail` would both be `SendMail` in Rust
#= rename one of them
edges:
  - {from: send-mail, to: send_mail}
outputs: [send_mail]
