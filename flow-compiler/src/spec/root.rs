//! The top level of a graph file.

use super::{Spec, edge, executor, types};
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::yaml::{Entry, Fields, Node, Reader};

const KEYS: &[&str] = &[
    "name",
    "description",
    "types",
    "state",
    "start",
    "executors",
    "edges",
    "outputs",
    "maxSteps",
    "schedule",
    "allow",
];
const DEFAULT_MAX_STEPS: u64 = 10_000;

pub(crate) fn decode(report: &mut Report, root: &Node) -> Option<Spec> {
    let reader = &mut Reader::new(report);
    let Some(entries) = root.as_map() else {
        return reader.expected("a mapping with `start` and `executors`", root, "start: classify");
    };
    if let Some(allow) = root.get("allow") {
        read_allow(reader, &allow.node);
    }
    let span = entries.first().map_or(root.span, |first| first.key.span);
    let fields = reader.fields(entries, KEYS, "the workflow".to_owned(), span);
    if let Some(schedule) = fields.get("schedule").filter(|node| node.as_str() != Some("lockstep"))
    {
        reader.expected::<()>("`lockstep`", schedule, "schedule: lockstep");
    }
    let start = reader.require(
        &fields,
        "start",
        "name the executor that takes the input, as in `start: classify`",
    );
    let example = "classify: {input: String, output: String}";
    let executors =
        reader.require(&fields, "executors", &format!("list them by name, as in `{example}`"))?;
    let executors = reader.map(executors, example)?;
    let edges = fields.get("edges").and_then(|node| reader.list(node, "- {from: a, to: b}"));
    let outputs = fields.get("outputs").filter(|node| !node.is_null());
    Some(Spec {
        span,
        name: fields.get("name").and_then(|node| reader.name(node)).map(|name| name.value),
        description: optional_text(reader, &fields, "description"),
        max_steps: fields
            .get("maxSteps")
            .and_then(|node| max_steps(reader, node))
            .unwrap_or(DEFAULT_MAX_STEPS),
        types: section(reader, &fields, "types", "Ticket: {id: u64}", types::declaration),
        state: section(
            reader,
            &fields,
            "state",
            "total: {type: u64, merge: sum}",
            types::state_key,
        ),
        start: start.and_then(|node| reader.name(node)),
        executors: executors.iter().map(|entry| executor::decode(reader, entry)).collect(),
        edges: edges
            .unwrap_or_default()
            .iter()
            .flat_map(|node| edge::decode(reader, node))
            .collect(),
        outputs: outputs.and_then(|node| reader.names(node)).unwrap_or_default(),
        unread_words: reader.unread_words.drain(..).collect(),
    })
}

pub(super) fn optional_text(
    reader: &mut Reader<'_>,
    fields: &Fields<'_>,
    key: &str,
) -> Option<String> {
    reader.text(fields.get(key)?).map(|text| text.value)
}

fn section<T>(
    reader: &mut Reader<'_>,
    fields: &Fields<'_>,
    key: &str,
    example: &str,
    decode: impl Fn(&mut Reader<'_>, &Entry) -> T,
) -> Vec<T> {
    let entries = fields.get(key).and_then(|node| reader.map(node, example));
    entries.unwrap_or_default().iter().map(|entry| decode(reader, entry)).collect()
}

fn read_allow(reader: &mut Reader<'_>, node: &Node) {
    let check = Code::UnknownKey.to_string();
    for name in reader.names(node).unwrap_or_default() {
        if name.value == check {
            reader.allows_unknown_keys = true;
        } else {
            let message = format!("`{name}` is not a check that can be turned off");
            let help = format!("a graph file can allow `{check}`");
            reader.report.add(Diagnostic::new(Code::InvalidValue, name.span, message).help(help));
        }
    }
}

fn max_steps(reader: &mut Reader<'_>, node: &Node) -> Option<u64> {
    let number = node.as_str().and_then(|text| text.replace('_', "").parse().ok());
    number
        .filter(|&steps| steps > 0)
        .or_else(|| reader.expected("a whole number above 0", node, "maxSteps: 100"))
}
