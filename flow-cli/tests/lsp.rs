//! `flow lsp` as an editor sees it, over standard input and output.

use std::fs;
use std::io::BufReader;
use std::process::{Child, ChildStdout, Command, Stdio};

use lsp_server::{Message, Notification, Request};
use lsp_types::Url;
use serde_json::{Value, json};
use tempfile::TempDir;

const PARENT: &str = "\
start: first
executors:
  first: {input: u8, output: u8}
  part: {workflow: tëil.yaml}
edges: [{from: first, to: part}]
outputs: [part]
";
const PART: &str = "start: a\nexecutors:\n  a: {input: u8, output: u8}\noutputs: [a]\n";
const ACTIONS: &str = "\
actions:
  - {kind: SetVariable, id: top, variable: Local.größe, value: =1}
  - {kind: Question, variable: Local.reply, question: '😀 é {Local.größe}'}
  - {kind: GotoAction, actionId: top}
";

struct Editor {
    server: Child,
    replies: BufReader<ChildStdout>,
    folder: TempDir,
    version: i32,
}

impl Editor {
    fn start() -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_flow"));
        let piped = command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = piped.spawn().unwrap();
        let replies = BufReader::new(server.stdout.take().unwrap());
        let folder = tempfile::Builder::new().prefix("flow é ").tempdir().unwrap();
        let mut editor = Self { server, replies, folder, version: 0 };
        let greeting = editor.request("initialize", json!({"capabilities": {}}));
        assert_eq!(greeting["result"]["capabilities"]["hoverProvider"], true);
        editor.notify("initialized", json!({}));
        editor
    }

    fn uri(&self, name: &str) -> Url {
        Url::from_file_path(self.folder.path().canonicalize().unwrap().join(name)).unwrap()
    }

    fn send(&mut self, message: impl Into<Message>) {
        message.into().write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn receive(&mut self) -> Value {
        json!(Message::read(&mut self.replies).unwrap().unwrap())
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.to_owned(), params));
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(Request::new(1.into(), method.to_owned(), params));
        self.receive()
    }

    fn open(&mut self, name: &str, text: &str) {
        let document =
            json!({"uri": self.uri(name), "languageId": "yaml", "version": 0, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
    }

    fn change(&mut self, name: &str, text: &str) {
        self.version += 1;
        let document = json!({"uri": self.uri(name), "version": self.version});
        let params = json!({"textDocument": document, "contentChanges": [{"text": text}]});
        self.notify("textDocument/didChange", params);
    }

    fn close(&mut self, name: &str) {
        self.notify("textDocument/didClose", json!({"textDocument": {"uri": self.uri(name)}}));
    }

    /// The next message, which must be diagnostics for `name`.
    fn diagnostics(&mut self, name: &str) -> Vec<Value> {
        let params = self.receive()["params"].take();
        assert_eq!(params["uri"], json!(self.uri(name)), "{params}");
        params["diagnostics"].as_array().unwrap().clone()
    }

    fn codes(&mut self, name: &str) -> Vec<Value> {
        self.diagnostics(name).iter().map(|diagnostic| diagnostic["code"].clone()).collect()
    }

    fn ask(&mut self, what: &str, name: &str, line: u32, character: u32) -> Value {
        let position = json!({"line": line, "character": character});
        let params = json!({"textDocument": {"uri": self.uri(name)}, "position": position});
        self.request(&format!("textDocument/{what}"), params)["result"].take()
    }

    fn quit(mut self) {
        assert_eq!(self.request("shutdown", Value::Null)["id"], 1, "a message was left unread");
        self.notify("exit", Value::Null);
        assert!(self.server.wait().unwrap().success());
    }
}

fn range(line: u32, start: u32, end: u32) -> Value {
    json!({"start": {"line": line, "character": start}, "end": {"line": line, "character": end}})
}

const NONE: [&str; 0] = [];

#[test]
fn a_mistake_is_underlined_in_utf16_units_until_it_is_mended() {
    let mut editor = Editor::start();
    let broken = ACTIONS.replace("{Local.größe}", "{Local.grüße}");
    for text in [broken.clone(), broken.replace('\n', "\r\n")] {
        editor.open("a.yaml", &text);
        let expected = json!({
            "range": range(2, 67, 72),
            "severity": 1,
            "code": "unset_variable",
            "source": "flow",
            "message": "nothing sets the variable `Local.grüße`\nhelp: did you mean `größe`?",
            "relatedInformation": [],
        });
        assert_eq!(editor.diagnostics("a.yaml"), [expected]);
        editor.change("a.yaml", ACTIONS);
        assert_eq!(editor.codes("a.yaml"), NONE);
    }
    editor.change("a.yaml", "");
    assert_eq!(editor.codes("a.yaml"), ["missing_key"]);
    editor.close("a.yaml");
    assert_eq!(editor.codes("a.yaml"), NONE);
    editor.quit();
}

#[test]
fn an_unsaved_sub_workflow_is_what_its_parent_is_checked_with() {
    let mut editor = Editor::start();
    fs::write(editor.folder.path().join("tëil.yaml"), PART.replace("[a]", "[b]")).unwrap();
    editor.open("parent.yaml", PARENT);
    assert_eq!(editor.codes("parent.yaml"), NONE);
    assert_eq!(editor.codes("tëil.yaml"), ["unknown_executor"]);

    editor.open("tëil.yaml", &PART.replace("[a]", "[b]"));
    assert_eq!(editor.codes("tëil.yaml"), ["unknown_executor"]);
    editor.change("tëil.yaml", &PART.replace("input: u8", "input: bool"));
    assert_eq!(editor.codes("parent.yaml"), ["type_mismatch"]);
    assert_eq!(editor.codes("tëil.yaml"), NONE);

    fs::write(editor.folder.path().join("tëil.yaml"), PART).unwrap();
    editor.close("tëil.yaml");
    assert_eq!(editor.codes("parent.yaml"), NONE);
    let start = json!({"uri": editor.uri("tëil.yaml"), "range": range(0, 0, 0)});
    assert_eq!(editor.ask("definition", "parent.yaml", 3, 22), start);
    let executor = json!({"uri": editor.uri("parent.yaml"), "range": range(3, 2, 6)});
    assert_eq!(editor.ask("definition", "parent.yaml", 4, 27), executor);
    editor.quit();
}

#[test]
fn variables_and_goto_targets_lead_to_their_definitions() {
    let mut editor = Editor::start();
    editor.open("a.yaml", ACTIONS);
    assert_eq!(editor.codes("a.yaml"), NONE);
    assert_eq!(editor.ask("definition", "a.yaml", 2, 61)["range"], range(1, 43, 54));
    assert_eq!(editor.ask("definition", "a.yaml", 3, 34)["range"], range(1, 28, 31));
    let contents = json!({"kind": "markdown", "value": "`Local.größe`: a number"});
    let hover = json!({"contents": contents, "range": range(2, 61, 72)});
    assert_eq!(editor.ask("hover", "a.yaml", 2, 61), hover);
    for (name, line, character) in
        [("a.yaml", 2, 60), ("a.yaml", 2, 999), ("a.yaml", 99, 0), ("b.yaml", 0, 0)]
    {
        assert_eq!(editor.ask("hover", name, line, character), Value::Null);
    }
    editor.quit();
}

#[test]
fn scenarios_are_checked_and_other_yaml_is_left_alone() {
    let mut editor = Editor::start();
    editor.open("compose.yaml", "services: {db: {image: postgres}}");
    assert_eq!(editor.codes("compose.yaml"), NONE);
    editor.change("compose.yaml", "actions: [{kind: Send}]");
    assert_eq!(editor.codes("compose.yaml"), ["missing_key"]);
    editor.open("compose.test.yaml", "expect: {output: []}");
    assert_eq!(editor.codes("compose.test.yaml"), ["unknown_key"]);
    editor.quit();
}

#[test]
fn a_bad_message_is_refused_and_the_server_goes_on() {
    let mut editor = Editor::start();
    editor.notify("textDocument/didOpen", json!({"textDocument": 1}));
    assert_eq!(editor.request("textDocument/hover", json!({}))["error"]["code"], -32602);
    assert_eq!(editor.request("textDocument/rename", json!({}))["error"]["code"], -32601);
    editor.quit();
}

#[test]
fn it_ends_when_the_editor_is_gone() {
    let mut editor = Editor::start();
    drop(editor.server.stdin.take());
    assert_eq!(editor.server.wait().unwrap().code(), Some(1));
}
