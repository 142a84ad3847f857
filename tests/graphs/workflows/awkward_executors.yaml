name: "a \"quoted\" {name}"
start: type
executors:
  type: &step {input: String, output: String}
  self: *step
  größe: *step
  確認: *step
  2fa: *step
  "say \"{hi}\"": *step
  some: *step
  none: *step
  ok: *step
  result: *step
  output: *step
  state: *step
  a: *step
  rt: *step
  no: *step
  std: {workflow: parts/mod.yaml}
  fn: {workflow: parts/mod.yaml}
edges:
  - chain: [type, self, größe, 確認, 2fa, "say \"{hi}\"", some, none, ok, result, output, state]
  - chain: [state, a, rt, no, std, fn]
outputs: [fn]
