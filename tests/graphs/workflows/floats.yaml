types:
  Scores: {single: f32, maybe: Option<f64>, boxed: Box<f64>, wide: u128}
state:
  least: {type: f32, initial: 0.5}
start: show
executors:
  show:
    input: Scores
    output: String
    value: "{Message.single > State.least} {Message.single} {Message.maybe} {Message.boxed} {Message.wide}"
outputs: [show]
