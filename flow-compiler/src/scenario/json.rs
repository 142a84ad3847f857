//! A script's YAML as JSON. A number keeps its digits, and is a text where only a text fits.

use crate::Program;
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::formulas::is_number;
use crate::yaml::{Entry, Node, Value, quoted};

/// What a place in a script, or under `expect`, takes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Field {
    /// The top, for a graph file.
    Graph,
    /// The top, for an action file, whose input, outputs and questions are all about text.
    Actions,
    /// A mapping of names to texts, or to lists of them.
    Texts,
    /// A text or a list of them, with data in their mappings.
    Text,
    /// As `Text`, except that a boolean answers an approval.
    Answer,
    Data,
}

impl Field {
    pub(super) fn root(workflow: &Program) -> Self {
        if workflow.is_action_file() { Self::Actions } else { Self::Graph }
    }

    fn under(self, key: &str) -> Self {
        match (self, key) {
            (Self::Graph | Self::Actions, "env" | "agents") => Self::Texts,
            (Self::Graph | Self::Actions, "error") | (Self::Texts, _) => Self::Text,
            (Self::Actions, "input" | "outputs") => Self::Text,
            (Self::Actions, "answers") => Self::Answer,
            _ => Self::Data,
        }
    }
}

/// Reports the numbers that YAML has and JSON lacks.
pub(super) fn check(report: &mut Report, node: &Node) {
    match &node.value {
        Value::List(items) => items.iter().for_each(|item| check(report, item)),
        Value::Map(entries) => entries.iter().for_each(|entry| check(report, &entry.node)),
        Value::Scalar { text, is_plain } => {
            let unsigned = text.trim_start_matches(['+', '-']).to_lowercase();
            if *is_plain && matches!(unsigned.as_str(), ".inf" | ".nan") {
                let message = format!("`{text}` is not a number that a script can hold");
                let error = Diagnostic::new(Code::InvalidValue, node.span, message);
                report.add(error.help("put it in quotes if it is meant as text"));
            }
        }
    }
}

pub(super) fn object(members: impl Iterator<Item = String>) -> String {
    format!("{{{}}}", members.collect::<Vec<_>>().join(","))
}

pub(super) fn members<'n>(
    entries: impl IntoIterator<Item = &'n Entry>,
    field: Field,
) -> impl Iterator<Item = String> {
    entries.into_iter().map(move |Entry { key, node }| {
        format!("{}:{}", quoted(&key.value), value(node, field.under(&key.value)))
    })
}

fn value(node: &Node, field: Field) -> String {
    match &node.value {
        Value::Map(entries) => object(members(&**entries, field)),
        // A list within a list of texts is data.
        Value::List(items) => {
            let item = |item: &Node| {
                value(item, if item.as_list().is_some() { Field::Data } else { field })
            };
            format!("[{}]", items.iter().map(item).collect::<Vec<_>>().join(","))
        }
        _ if node.is_null() => "null".to_owned(),
        Value::Scalar { text, is_plain } => match node.as_plain_bool() {
            Some(truth) if field != Field::Text => truth.to_string(),
            _ if *is_plain && field == Field::Data && is_number(text) => number(text),
            _ => quoted(text),
        },
    }
}

/// JSON has no `+1`, `.5` or `5.`.
fn number(text: &str) -> String {
    let (sign, unsigned) =
        (if text.starts_with('-') { "-" } else { "" }, text.trim_start_matches(['+', '-']));
    let (digits, exponent) = unsigned.split_at(unsigned.find(['e', 'E']).unwrap_or(unsigned.len()));
    let zero = if digits.starts_with('.') { "0" } else { "" };
    format!("{sign}{zero}{}{exponent}", digits.trim_end_matches('.'))
}
