//! An entry of `executors`.

use super::root::optional_text;
use super::types::type_text;
use super::{BodySpec, ExecutorSpec, HandlerSpec};
use crate::source::Text;
use crate::yaml::{Entry, Fields, Reader};

const KEYS: &[&str] = &[
    "input",
    "output",
    "sends",
    "state",
    "reads",
    "writes",
    "request",
    "response",
    "workflow",
    "description",
];

pub(super) fn decode(reader: &mut Reader<'_>, entry: &Entry) -> ExecutorSpec {
    let name = entry.key.normalized();
    let Some(entries) = reader.map(&entry.node, "{input: String, output: String}") else {
        return ExecutorSpec { name, description: None, body: BodySpec::Unreadable };
    };
    let fields = reader.fields(entries, KEYS, format!("executor `{name}`"), name.span);
    let body = if let Some(path) = fields.get("workflow") {
        reader.restrict(&fields, "workflow", &["description"]);
        reader
            .word(path, "a path", "workflow: other.yaml")
            .map_or(BodySpec::Unreadable, BodySpec::Workflow)
    } else if let Some(chosen) = ["request", "response"].into_iter().find(|key| fields.has(key)) {
        port(reader, &fields, chosen)
    } else if entries.is_empty() {
        reader.require(&fields, "input", "for example: {input: String, output: String}");
        BodySpec::Unreadable
    } else {
        BodySpec::Handler(handler(reader, &fields))
    };
    ExecutorSpec { name, description: optional_text(reader, &fields, "description"), body }
}

fn port(reader: &mut Reader<'_>, fields: &Fields<'_>, chosen: &str) -> BodySpec {
    let other = if chosen == "request" { "response" } else { "request" };
    reader.restrict(fields, chosen, &[other, "description"]);
    // `{request: A, output: B}` is one slip, and has just been reported.
    if ["input", "output", "sends"].iter().any(|key| fields.has(key)) {
        return BodySpec::Unreadable;
    }
    BodySpec::Port {
        request: required_type(
            reader,
            fields,
            "request",
            "give the type of what the host is asked",
        ),
        response: required_type(reader, fields, "response", "give the type of the host's answer"),
    }
}

fn handler(reader: &mut Reader<'_>, fields: &Fields<'_>) -> HandlerSpec {
    let sends = fields.has("sends");
    let result = if sends { "sends" } else { "output" };
    reader.restrict(fields, result, &["input", "state", "reads", "writes", "description"]);
    let help =
        "give the type that it returns, or `output: ()`; with `sends` it may send any number";
    let mut keys =
        |key| fields.get(key).filter(|node| !node.is_null()).and_then(|node| reader.names(node));
    HandlerSpec {
        reads: keys("reads").unwrap_or_default(),
        writes: keys("writes").unwrap_or_default(),
        input: required_type(
            reader,
            fields,
            "input",
            "give the type that it takes, as in `input: String`",
        ),
        message: required_type(reader, fields, result, help),
        sends,
        state: fields.get("state").and_then(|node| type_text(reader, node)),
    }
}

fn required_type(
    reader: &mut Reader<'_>,
    fields: &Fields<'_>,
    key: &str,
    help: &str,
) -> Option<Text> {
    let node = reader.require(fields, key, help)?;
    type_text(reader, node)
}
