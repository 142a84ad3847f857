# Every sort of node and arrow of a graph file, with texts that mean something to the formats.
name: "</title><script>alert(1)</script>"
types:
  注文: {body: String}
  Verdict: {oneOf: {approved: String, again: 注文}}
start: 受付
executors:
  受付: {input: 注文, output: 注文, value: =Message}
  end: {input: 注文, output: String, agent: Größenprüfer}
  an_executor_whose_name_is_far_too_long_for_one_line_of_a_picture: {input: 注文, output: u64}
  join: {input: "(String, u64)", output: String}
  review: {request: String, response: Verdict}
  tidy: {input: String, output: String, actions: [{kind: SendActivity, activity: Hi}], value: =Message}
  inner: {workflow: actions.yaml}
  mail: {input: String, output: ()}
edges:
  - {from: 受付, to: [end, an_executor_whose_name_is_far_too_long_for_one_line_of_a_picture], label: "1. *both* `at` _once_ | \\N &amp; 🎉"}
  - {from: [end, an_executor_whose_name_is_far_too_long_for_one_line_of_a_picture], to: join}
  - {from: join, to: review, label: "%%{init: {'theme': 'dark'}}%% direction LR fa:fa-car $$x$$ \a\u202E"}
  - {from: review, match: {approved: tidy, again: 受付}}
  - from: tidy
    switch:
      - {when: '=Message = "<b>""" && Len(Message) < 3', to: tidy}
      - {when: is_long, to: inner}
    default: mail
  - {from: inner, to: [mail], select: channels}
outputs: [inner]
