//! Stands in for an editor that has one file open in `flow lsp`.

use std::io::{self, BufReader};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

/// It need not exist, since the server reads the editor's text.
const URI: &str = "file:///workflow.yaml";

pub struct Editor {
    server: Child,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
}

impl Editor {
    pub fn open(flow: &Path, text: &str) -> io::Result<Self> {
        let mut server =
            Command::new(flow).arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let requests = server.stdin.take().expect("it is piped");
        let replies = BufReader::new(server.stdout.take().expect("it is piped"));
        let mut editor = Self { server, requests, replies };
        editor.request("initialize", json!({"capabilities": {}}))?;
        editor.notify("initialized", json!({}))?;
        let document = json!({"uri": URI, "languageId": "yaml", "version": 0, "text": text});
        editor.notify("textDocument/didOpen", json!({"textDocument": document}))?;
        editor.receive()?;
        Ok(editor)
    }

    /// Replaces the text, and returns how many diagnostics come back.
    pub fn edit(&mut self, version: usize, text: &str) -> io::Result<usize> {
        let document = json!({"uri": URI, "version": version});
        let change = json!({"textDocument": document, "contentChanges": [{"text": text}]});
        self.notify("textDocument/didChange", change)?;
        let reply = self.receive()?;
        assert_eq!(reply["params"]["version"], version, "wrong result");
        Ok(reply["params"]["diagnostics"].as_array().map_or(0, Vec::len))
    }

    pub fn quit(mut self) -> io::Result<()> {
        self.request("shutdown", Value::Null)?;
        self.notify("exit", Value::Null)?;
        self.server.wait().map(drop)
    }

    fn request(&mut self, method: &str, params: Value) -> io::Result<()> {
        Message::from(Request::new(0.into(), method.to_owned(), params))
            .write(&mut self.requests)?;
        self.receive().map(drop)
    }

    fn notify(&mut self, method: &str, params: Value) -> io::Result<()> {
        Message::from(Notification::new(method.to_owned(), params)).write(&mut self.requests)
    }

    fn receive(&mut self) -> io::Result<Value> {
        Ok(json!(Message::read(&mut self.replies)?.ok_or(io::ErrorKind::UnexpectedEof)?))
    }
}
