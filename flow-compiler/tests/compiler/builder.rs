//! The builder, against the file that it stands for.

use std::path::PathBuf;

use flow_compiler::Builder;

use crate::support::{Scratch, compile, generated};

fn folder(scratch: &Scratch) -> PathBuf {
    scratch.write("empty", "").with_file_name("")
}

#[test]
fn it_generates_what_the_same_file_does() {
    let scratch = Scratch::new("builder-same");
    // The generated code has the line of each executor.
    let written = scratch.write(
        "written/order_form.yaml",
        r#"name: Order form
maxSteps: 7
start: "no: one"
types:
  Size: [small, large]
executors:
  "no: one": {input: u8, output: u8}
  b: {input: u8, output: u8}
  c: {input: u8, output: bool}
  d: {input: "(u8, bool)", output: u8}
  e: {input: u8, output: u8}
  f: {input: u8, output: Size}
  g:
    input: ()
    output: String
    value: ="a, b"
edges:
  - {from: "no: one", to: [b, c]}
  - {from: [b, c], to: d}
  - {from: d, switch: [{when: =Message > 1, to: e}, {when: is_odd, to: b}], default: f}
  - chain: [e, f]
  - {from: e, to: c}
  - {from: f, match: {small: g, large: []}}
outputs: [g, e]"#,
    );
    let mut builder = Builder::new("Order form");
    builder.setting("maxSteps", "'7'").start("no: one").declare("Size", "[small, large]");
    builder.handler("no: one", "u8", "u8").handler("b", "u8", "u8").handler("c", "u8", "bool");
    builder.handler("d", "(u8, bool)", "u8").handler("e", "u8", "u8").handler("f", "u8", "Size");
    builder.executor("g", "input: ()\noutput: String\nvalue: =\"a, b\"");
    builder.fan_out("no: one", ["b", "c"]).barrier(["b", "c"], "d");
    builder.switch("d", [("=Message > 1", "e"), ("is_odd", "b")], "f");
    builder.chain(["e", "f"]).edge("e", "c").connect("{from: f, match: {small: g, large: []}}");
    builder.outputs(["g"]).outputs(["e"]).build_in(&folder(&scratch)).unwrap();

    let built = compile(&folder(&scratch).join("order_form.yaml"));
    assert_eq!(generated(&built), generated(&compile(&written)));
}

#[test]
fn a_mistake_shows_the_line_that_made_it() {
    let folder = folder(&Scratch::new("builder-mistake"));
    let mut builder = Builder::new("sums");
    builder.start("parse").handler("parse", "String", "u64").handler("print", "String", "()");
    let line = (line!(), builder.edge("parse", "print")).0;
    let error = format!("{:?}", builder.build_in(&folder).unwrap_err());
    assert!(error.contains("`parse` sends `u64`"), "{error}");
    assert!(error.contains(&format!("builder.rs:{line}\n")), "{error}");
    assert!(!folder.join("sums.rs").exists());
}

#[test]
fn a_folder_that_is_missing_is_named() {
    let folder = folder(&Scratch::new("builder-missing")).join("gone");
    let error = Builder::new("a").build_in(&folder).unwrap_err().to_string();
    assert!(error.starts_with(&format!("cannot write to `{}`", folder.display())), "{error}");
}
