//! What a picture says of an action.

use crate::grammar::Key;
use crate::model::{Caption, Leads};
use crate::yaml::{Fields, Node, Value};

/// `keys` are those of its `kind`, which come in the order of their weight.
pub(super) fn caption(
    kind: &'static str,
    keys: &[Key],
    action: &Node,
    fields: &Fields<'_>,
) -> Caption {
    let text = |node: &Node| node.as_str().map(str::to_owned);
    let title = action.get("displayName").and_then(|entry| text(&entry.node));
    Caption {
        kind,
        title: title.or_else(|| text(fields.get("id")?)),
        subject: gist(action, keys),
        leads: Leads::On,
    }
}

/// The main text in `node`. In a mapping, that is under the first of `keys` that it has.
pub(super) fn gist(node: &Node, keys: &[Key]) -> Option<String> {
    match &node.value {
        Value::Scalar { text, .. } => Some(text.to_string()),
        Value::List(items) => {
            let parts: Vec<_> = items.iter().filter_map(|item| gist(item, keys)).collect();
            (!parts.is_empty()).then(|| parts.join(", "))
        }
        // A template that is one hole, which YAML takes for a mapping.
        Value::Map(entries)
            if let [hole] = &**entries
                && hole.node.as_plain() == Some("") =>
        {
            Some(format!("{{{}}}", hole.key))
        }
        Value::Map(_) => {
            keys.iter().find_map(|key| gist(&node.get(key.name)?.node, key.form.keys()))
        }
    }
}
