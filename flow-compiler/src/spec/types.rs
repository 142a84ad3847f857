//! The sections `types` and `state`.

use super::root::optional_text;
use super::{KeySpec, ShapeSpec, TypeSpec};
use crate::diagnostic::{Code, Diagnostic};
use crate::grammar::{Form, Key, key};
use crate::source::Text;
use crate::suggest;
use crate::yaml::{Entry, Node, Reader, Value};

/// An alias, the names of an enum, an enum with payloads, or a struct.
pub(super) const DECLARATION: Form = Form::Either(&[Form::Text, VARIANTS, Form::Keys(ENUM_KEYS)]);
/// With a mapping, this is also the form of a struct.
const VARIANTS: Form = Form::Either(&[Form::List(&Form::Text), Form::Map(&Form::Text)]);
const ENUM_KEYS: &[Key] =
    &[key("oneOf", VARIANTS, "Makes an enum: each variant's name, with the type of its payload.")];

pub(super) const STATE_KEY: Form = Form::Either(&[Form::Text, Form::Keys(STATE_KEYS)]);
#[rustfmt::skip]
const STATE_KEYS: &[Key] = &[
    key("type", Form::Text, "The type of its value.").required(),
    key("initial", Form::Any, "The value that each run starts with. Without it, the type's default."),
    key("merge", Form::Text, "How a write is folded in: `sum`, `append`, `min`, `max`, `last`, or the name of a merge in Rust."),
    key("description", Form::Text, "Its doc comment."),
];

pub(super) fn type_text(reader: &mut Reader<'_>, node: &Node) -> Option<Text> {
    let text = match node.as_list() {
        Some([item]) if let Some(item) = item.as_str() => {
            reader.expected("a type", node, &format!("Vec<{item}>"))
        }
        _ => reader.word(node, "a type", "String, (), Vec<u64>, or a name declared under `types`"),
    };
    text.map(|text| text.normalized())
}

pub(super) fn declaration(reader: &mut Reader<'_>, entry: &Entry) -> TypeSpec {
    let shape = match &entry.node.value {
        Value::Scalar { .. } => Some(ShapeSpec::Alias(type_text(reader, &entry.node))),
        Value::List(_) => variants(reader, &entry.node),
        Value::Map(entries) => match entries.iter().find(|entry| is_one_of(entry)) {
            Some(one_of) => {
                reader.fields(entries, ENUM_KEYS, format!("enum `{}`", entry.key), entry.key.span);
                variants(reader, &one_of.node)
            }
            None => Some(ShapeSpec::Struct(
                entries
                    .iter()
                    .map(|field| (field.key.normalized(), type_text(reader, &field.node)))
                    .collect(),
            )),
        },
    };
    TypeSpec { name: entry.key.normalized(), shape: shape.unwrap_or(ShapeSpec::Alias(None)) }
}

/// A field's type is never a list or a mapping, so a near name with one of those is a slip.
fn is_one_of(entry: &Entry) -> bool {
    let is_near = || suggest::nearest(&entry.key.value, ["oneOf"]).is_some();
    entry.key.value == "oneOf" || entry.node.as_str().is_none() && is_near()
}

fn variants(reader: &mut Reader<'_>, node: &Node) -> Option<ShapeSpec> {
    let variants: Vec<_> = match &node.value {
        Value::List(_) => reader.names(node)?.into_iter().map(|name| (name, None)).collect(),
        _ => {
            let entries = reader.map(node, "oneOf: {approved: String, rejected: ()}")?;
            let mut variant = |Entry { key, node }: &Entry| {
                let payload = if node.is_null() { None } else { Some(type_text(reader, node)?) };
                Some((key.normalized(), payload))
            };
            entries
                .iter()
                .map(&mut variant)
                .collect::<Vec<_>>()
                .into_iter()
                .collect::<Option<_>>()?
        }
    };
    if variants.is_empty() {
        let error =
            Diagnostic::new(Code::InvalidType, node.span, "an enum needs at least one variant");
        return reader.reject(node, error.help("for example: [low, high]"));
    }
    Some(ShapeSpec::Enum(variants))
}

pub(super) fn state_key(reader: &mut Reader<'_>, entry: &Entry) -> KeySpec {
    let name = entry.key.normalized();
    let Some(entries) = entry.node.as_map() else {
        let ty = type_text(reader, &entry.node);
        return KeySpec { name, description: None, ty, initial: None, merge: None };
    };
    let fields = reader.fields(entries, STATE_KEYS, format!("state key `{name}`"), name.span);
    let ty = reader
        .require(&fields, "type", "for example: `type: u64`")
        .and_then(|node| type_text(reader, node));
    KeySpec {
        name,
        description: optional_text(reader, &fields, "description"),
        // With a key in doubt, `initial` or `merge` may only seem to be missing.
        ty: ty.filter(|_| !fields.is_doubtful),
        initial: fields.get("initial").cloned(),
        merge: fields.get("merge").and_then(|node| reader.name(node)),
    }
}
