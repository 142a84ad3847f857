# Types named after what generated code uses itself.
description: |
  "); compile_error!("escaped"); /* {0} {Self} \
  ```
  panic!()
  ```
types:
  Result: {oneOf: {Ok: Output, Err: A}}
  Output: {type: u8, self: Option<Some>, größe: Vec<String>}
  Some: [None, Self, fn]
  A: {match: Box<State>}
  State: {crate: u8}
  Default: {}
  Graph: Message
  Message: (Result, Default)
state:
  type: {type: Some, initial: Self}
  state: {type: Option<Default>, initial: {}, description: "*/ \u202e </p>"}
start: string
executors:
  string: {input: Graph, output: Result, reads: [type]}
  option: {input: Output, output: Vec<String>}
  vec: {input: A, output: u8, state: Default}
  box: {input: u8, output: u8}
edges:
  - {from: string, match: {Ok: option, Err: vec}, label: "\n#![deny(unused)]"}
  - {from: vec, to: box, when: sync}
outputs: [option, box]
