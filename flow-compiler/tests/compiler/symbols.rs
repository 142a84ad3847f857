//! What an editor can look up, and the texts that it has not saved.

use std::path::Path;

use flow_compiler::{Code, Compilation, Files};

use crate::support::{Scratch, codes};

const ACTIONS: &str = r#"
inputs: {größe: integer}
actions:
  - {kind: SetVariable, id: top, variable: Local.total, value: =inputs.größe * 2}
  - {kind: SetVariable, variable: Local.order, value: '={id: 1, note: "x"}'}
  - {kind: SetVariable, variable: Local.either, value: 1}
  - {kind: SetVariable, variable: Topic.either, value: one}
  - kind: Question
    variable: Local.reply
    question: "caf\u00e9 {Local.order.id} of {Local.total}, {Local.missing}"
  - {kind: GotoAction, actionId: top}
"#;

const GRAPH: &str = "
types: {Ticket: {id: u64}}
state: {seen: u32}
start: read
executors:
  read: {input: Ticket, output: u64, value: =Message.id + State.seen, description: Finds the id.}
  part: {workflow: part.yaml}
edges: [{from: read, to: part}]
outputs: [part]
";

/// For the cursor at the `|` in `around`: the name, the line of its definition, and its description.
fn look_up(compilation: &Compilation, around: &str) -> Option<(String, Option<usize>, String)> {
    let text = compilation.sources().next().unwrap().text();
    let offset = text.find(&around.replace('|', "")).unwrap() + around.find('|').unwrap();
    let symbol = compilation.symbol_at(offset)?;
    let line = symbol.definition.map(|span| compilation.source(span).position(span).line);
    Some((text[symbol.span.range()].to_owned(), line, symbol.description.unwrap_or_default()))
}

fn assert_finds(compilation: &Compilation, cases: &[(&str, &str, Option<usize>, &str)]) {
    for &(around, name, line, description) in cases {
        let expected = Some((name.to_owned(), line, description.to_owned()));
        assert_eq!(look_up(compilation, around), expected, "{around}");
    }
}

#[test]
fn variables_and_goto_targets_are_found_in_spite_of_a_mistake() {
    let compilation = Scratch::new("symbols-actions").compile(ACTIONS);
    assert_eq!(codes(&compilation), [Code::UnsetVariable]);
    let (order, either) = ("`Local.order`: a record of `id` and `note`", "a number, or text");
    assert_finds(
        &compilation,
        &[
            ("{Local.to|tal}", "Local.total", Some(4), "`Local.total`: a number"),
            ("{|Local.order.id}", "Local.order", Some(5), order),
            ("=inputs.größe|", "inputs.größe", Some(2), "`Workflow.Inputs.größe`: a number"),
            ("Topic.|either", "Topic.either", Some(6), &format!("`Local.either`: {either}")),
            ("actionId: t|op", "top", Some(4), ""),
        ],
    );
    for nothing in ["{Local.mis|sing}", " o|f ", "Got|oAction"] {
        assert_eq!(look_up(&compilation, nothing), None);
    }
}

#[test]
fn executors_state_and_sub_workflows_are_found() {
    let scratch = Scratch::new("symbols-graph");
    scratch.write("part.yaml", "start: a\nexecutors: {a: {input: u64, output: u8}}\noutputs: a");
    let read = "`read`: `Ticket` → `u64`\n\nFinds the id.";
    assert_finds(
        &scratch.compile(GRAPH),
        &[
            ("start: r|ead", "read", Some(6), read),
            ("to: |part", "part", Some(7), "`part`: `u64` → `u8`"),
            ("part.|yaml", "part.yaml", Some(1), ""),
            ("=Message.i|d", "Message.id", None, "`Message.id`: `u64`"),
            ("State.s|een", "State.seen", Some(3), "`State.seen`: `u32`"),
        ],
    );
}

#[test]
fn an_unsaved_text_stands_for_a_file_until_it_is_reverted() {
    let parent = Scratch::new("symbols-unsaved").write("parent.yaml", GRAPH);
    let mut files = Files::under(parent.parent().unwrap());
    let check = |files: &Files| codes(&files.compile(Path::new("parent.yaml")));
    let part =
        |input| format!("start: a\nexecutors: {{a: {{input: {input}, output: ()}}}}\noutputs: a");

    let location = files.edit(Path::new("./part.yaml"), part("u64"));
    assert_eq!(check(&files), []);
    files.edit(&location, part("bool"));
    assert_eq!(check(&files), [Code::TypeMismatch]);
    files.revert(&location);
    assert_eq!(check(&files), [Code::UnreadableFile]);
}
