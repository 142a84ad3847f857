types:
  Node: {name: char, children: Vec<Node>}
  Verdict: {oneOf: {dropped: (), scored: "(i8, f64)", tagged: "BTreeMap<String, bool>", tree: Node}}
  Size: [small, large]
start: judge
executors:
  judge: {input: String, output: Verdict, agent: Judge}
  size: {input: String, output: Size, agent: Sizer}
  rescore: {input: Size, output: Verdict, value: {tagged: {large: '=Message = "large"'}}}
  ask_size: {input: (), output: String, value: How large?}
  keep: {input: Node, output: Verdict, value: '={tree: First(Message.children)}'}
edges:
  - {from: judge, match: {dropped: ask_size, scored: [], tagged: [], tree: keep}}
  - {chain: [ask_size, size, rescore]}
outputs: [judge, rescore, keep]
