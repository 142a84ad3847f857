types:
  String: {text: char}
# ^^^^^^ invalid_type: `String` is built in
#= choose a name of your own from letters and digits, as in `OrderLine`
start: parse
executors:
  parse: {input: u64, output: u64}
outputs: [parse]
