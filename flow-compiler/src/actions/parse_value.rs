//! `ParseValue`.

use super::assign::PATH;
use super::forms::VARIABLE;
use super::lowering::Lowering;
use crate::diagnostic::Code;
use crate::fx::Ty;
use crate::grammar::{Form, Key, key, words};
use crate::model::Operand;
use crate::yaml::{Fields, Node};

pub(super) const KEYS: &[Key] = &[
    VARIABLE,
    PATH,
    key("value", Form::Any, "What to convert.").required(),
    key("valueType", TYPE, "The type to convert it to."),
];

const TYPE: Form = Form::Named("valueType", value_type);
const TYPE_KEYS: &[Key] = &[
    KIND,
    KIND.spelt("type"),
    key("properties", Form::Map(&TYPE), "The fields to keep, each with its type."),
];
const KIND: Key = key("kind", TYPE, "The type.");

fn value_type() -> Form {
    const { Form::Either(&[Form::Choice(|| words(TYPES)), Form::Keys(TYPE_KEYS)]) }
}

/// Each spelling of a type, with the name that the runtime knows it by.
const TYPES: &[(&str, &str)] = &[
    ("String", "string"),
    ("Number", "number"),
    ("Boolean", "boolean"),
    ("Record", "record"),
    ("Table", "table"),
    ("Date", "date"),
    ("DateTime", "datetime"),
    ("Time", "time"),
    ("Any", "any"),
    ("DateTimeNoTimeZone", "datetime"),
    ("int", "number"),
    ("integer", "number"),
    ("float", "number"),
    ("decimal", "number"),
    ("bool", "boolean"),
    ("object", "record"),
    ("array", "table"),
    ("list", "table"),
];

pub(super) fn lower(lowering: &mut Lowering<'_>, fields: &Fields<'_>) {
    let place = lowering.target(fields);
    let value = lowering.required(fields, &["value"], "what to parse");
    let value = lowering.data(value);
    let Some(value_type) = fields.get("valueType") else { return lowering.assign(place, value) };
    let (kind, schema) = schema(lowering, value_type);
    lowering.assign(place, Operand::result("parse_value", [value, schema], result_type(kind)));
}

pub(super) fn result_type(kind: &str) -> Ty {
    match kind {
        "string" => Ty::Text,
        "number" => Ty::Decimal,
        "boolean" => Ty::Boolean,
        "date" => Ty::Date,
        "datetime" => Ty::DateTime,
        "time" => Ty::Time,
        _ => Ty::Dynamic,
    }
}

/// A type's name, `{kind, properties}`, or a property's `{type}` around either.
fn schema(lowering: &mut Lowering<'_>, node: &Node) -> (&'static str, Operand) {
    let (name, properties) = match node.as_map() {
        None => (Some(node), None),
        Some(entries) => {
            let fields =
                lowering.reader.fields(entries, TYPE_KEYS, "this type".to_owned(), node.span);
            let name = lowering.required(&fields, &["kind", "type"], "the type");
            if let Some(inner) = name.filter(|name| name.as_map().is_some()) {
                lowering.reader.refuse(&fields, &["properties"], "outside `type`");
                return schema(lowering, inner);
            }
            (name, fields.get("properties"))
        }
    };
    let kind = lowering.reader.choice(name, "type", TYPES);
    if let (Some(node), Some(kind)) = (properties, kind)
        && !matches!(kind, "record" | "table")
    {
        let message = "only a record or a table has `properties`";
        lowering.error(Code::ConflictingKeys, node, message, "remove them, or change the type");
    }
    let kind = kind.unwrap_or("any");
    let properties = properties.and_then(|node| lowering.reader.map(node, "name: String")).map_or(
        Operand::Blank,
        |entries| {
            Operand::Record(
                entries
                    .iter()
                    .map(|entry| (entry.key.value.clone(), schema(lowering, &entry.node).1))
                    .collect(),
            )
        },
    );
    (kind, Operand::record([("kind", Operand::text(kind)), ("properties", properties)]))
}
