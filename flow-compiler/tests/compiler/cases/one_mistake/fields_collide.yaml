types:
  User: {userId: u64, user_id: u64}
#                     ^^^^^^^ name_collision: field `user_id` and field `userId` would both be `user_id` in Rust
#= rename one of them
start: parse
executors:
  parse: {input: u64, output: u64}
outputs: [parse]
