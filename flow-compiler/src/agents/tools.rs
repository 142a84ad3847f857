//! An agent's `tools`.

use std::collections::HashMap;

use super::{flag, schema, setting, supported, texts};
use crate::diagnostic::{Code, Diagnostic};
use crate::grammar::{Form, Key, key, words};
use crate::model::{Function, Schema, Server};
use crate::source::Text;
use crate::spec::optional_text;
use crate::yaml::{Fields, Node, Reader};

#[rustfmt::skip]
pub(super) const KEYS: &[Key] = &[
    key("kind", Form::Choice(|| words(KINDS)), "A function of the application, or the tools of an MCP server.").required(),
    key("name", Form::Text, "What the model calls the function, or a label for the server.").required(),
    key("description", Form::Text, "What the model is told of the function, or a remark on the server."),
    key("parameters", schema::OBJECT, "The function's arguments."),
    key("bindings", Form::Either(&[Form::Map(&Form::Any), Form::List(&Form::Any)]), "The one name under which the application implements the function."),
    key("requireApproval", Form::Flag, "Whether the host approves each call of the function."),
    key("url", Form::Text, "The server's address, or `stdio:NAME` for a process of the host's."),
    key("headers", Form::Map(&Form::Text), "What the server is sent, by name."),
    key("connection", Form::Keys(&[key("name", Form::Text, "The name that the host knows it by.")]), "A connection that the host has set up."),
    key("allowedTools", NAMES, "The server's tools that the model may call. By default, all."),
    key("approvalMode", Form::Either(&[MODE.form, Form::Keys(APPROVAL_KEYS)]), "Which of them the host approves. By default, all."),
];
const FUNCTION_KEYS: &[&str] = &["parameters", "bindings", "requireApproval"];
const SERVER_KEYS: &[&str] = &["url", "headers", "connection", "allowedTools", "approvalMode"];
const APPROVAL_KEYS: &[Key] = &[
    MODE.required(),
    key(
        "alwaysRequireApprovalTools",
        NAMES,
        "Tools that need approval, as all do that are in neither list.",
    ),
    key("neverRequireApprovalTools", NAMES, "Tools that need none."),
];
const MODE: Key = key("kind", Form::Choice(|| words(MODES)), "Whether calls need approval.");
const NAMES: Form = Form::Either(&[Form::Text, Form::List(&Form::Text)]);

const KINDS: &[(&str, Kind)] = &[("function", Kind::Function), ("mcp", Kind::Mcp)];
const MODES: &[(&str, Mode)] =
    &[("always", Mode::Always), ("never", Mode::Never), ("specify", Mode::Specify)];

/// The limit that the chat API puts on a function's name.
const MAX_NAME_BYTES: usize = 64;

#[derive(Clone, Copy)]
enum Kind {
    Function,
    Mcp,
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Always,
    Never,
    Specify,
}

pub(super) fn read(reader: &mut Reader<'_>, agent: &Fields<'_>) -> (Vec<Function>, Vec<Server>) {
    const EXAMPLE: &str = "- {kind: function, name: look_up}";
    const OWN_TOOL: &str = "implement it in Rust with `Tool`, and declare that as a `function`";
    let (mut functions, mut servers, mut names) = (Vec::new(), Vec::new(), HashMap::new());
    let items = agent.get("tools").and_then(|node| reader.list(node, EXAMPLE));
    for node in items.unwrap_or_default() {
        // The kind comes first, since one that is not built in has keys that mean nothing here.
        let kind = node.get("kind").map(|entry| &entry.node);
        let known = supported(reader, kind, ("kind of tool", KINDS), OWN_TOOL);
        if kind.is_some() && known.is_none() {
            continue;
        }
        let Some(entries) = node.as_map().or_else(|| reader.expected("a mapping", node, EXAMPLE))
        else {
            continue;
        };
        let fields = reader.fields(entries, KEYS, "this tool".to_owned(), node.span);
        reader.require(&fields, "kind", "write `kind: function` or `kind: mcp`");
        let name = reader.require(&fields, "name", "name it, as in `name: look_up`");
        let name = name.and_then(|node| reader.word(node, "a name", "look_up"));
        let (Some(kind), Some(name)) = (known, name) else { continue };
        if let Some(first) = names.insert(name.value.clone(), name.span) {
            let message = format!("the agent has two tools named `{name}`");
            let error = Diagnostic::new(Code::DuplicateKey, name.span, message);
            reader.report.add(error.label(first, "the other").help("rename one of them"));
        }
        match kind {
            Kind::Function => functions.push(function(reader, name, &fields)),
            Kind::Mcp => servers.push(server(reader, name, &fields)),
        }
    }
    (functions, servers)
}

fn function(reader: &mut Reader<'_>, name: Text, fields: &Fields<'_>) -> Function {
    reader.refuse(fields, SERVER_KEYS, "in a function");
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-');
    if name.value.len() > MAX_NAME_BYTES || !name.value.chars().all(is_allowed) {
        let message = format!("a model cannot call a function named `{name}`");
        let help = format!("use up to {MAX_NAME_BYTES} of the letters A to Z, digits, `_` and `-`");
        reader.report.add(Diagnostic::new(Code::InvalidValue, name.span, message).help(help));
    }
    let parameters = fields.entry("parameters").map(|entry| schema::object(reader, entry));
    let needs_approval = fields.get("requireApproval").and_then(|node| flag(reader, node));
    Function {
        binding: fields.get("bindings").and_then(|it| binding(reader, it)).unwrap_or(name.clone()),
        name,
        description: optional_text(reader, fields, "description").unwrap_or_default(),
        parameters: parameters.unwrap_or(Schema::Object(Some(Vec::new()))),
        needs_approval: needs_approval == Some(true),
    }
}

/// `{name: anything}`, or `[{name: name}]`.
fn binding(reader: &mut Reader<'_>, node: &Node) -> Option<Text> {
    match (node.as_map(), node.as_list()) {
        (Some([only]), _) => Some(only.key.clone()),
        (_, Some([only])) if let Some(name) = only.get("name") => {
            reader.word(&name.node, "a name", "get_weather")
        }
        _ => reader.expected("one binding", node, "[{name: get_weather}]"),
    }
}

fn server(reader: &mut Reader<'_>, name: Text, fields: &Fields<'_>) -> Server {
    reader.refuse(fields, FUNCTION_KEYS, "in an MCP server");
    let url = reader.require(fields, "url", "give the server's address");
    let url =
        url.filter(|node| reader.word(node, "an address", "https://example.com/mcp").is_some());
    let headers = fields.get("headers").and_then(|node| reader.map(node, "X-Key: =Env.MY_KEY"));
    let headers = headers.unwrap_or_default().iter();
    let connection = reader.section(fields, "connection");
    Server {
        name,
        url: setting(reader, url),
        headers: headers
            .map(|it| (it.key.value.clone(), setting(reader, Some(&it.node))))
            .collect(),
        connection: setting(reader, connection.get("name")),
        allowed: fields.get("allowedTools").map(|node| texts(reader, node)),
        unattended: unattended(reader, fields),
    }
}

fn unattended(reader: &mut Reader<'_>, server: &Fields<'_>) -> Option<Vec<String>> {
    const LISTS: [&str; 2] = ["alwaysRequireApprovalTools", "neverRequireApprovalTools"];
    let word = server.get("approvalMode").filter(|node| node.as_map().is_none());
    let fields = reader.section(server, if word.is_some() { "" } else { "approvalMode" });
    let kind = word.or_else(|| {
        server
            .has("approvalMode")
            .then(|| reader.require(&fields, "kind", "write `kind: never`"))?
    });
    let mode = reader.choice(kind, "approval mode", MODES);
    if matches!(mode, Some(Mode::Always | Mode::Never)) {
        reader.refuse(&fields, &LISTS, "unless the kind is `specify`");
    }
    let [always, mut never] =
        LISTS.map(|key| fields.get(key).map(|node| texts(reader, node)).unwrap_or_default());
    never.retain(|tool| !always.contains(tool));
    (mode != Some(Mode::Never)).then_some(never)
}
