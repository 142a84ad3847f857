//! The section `inputs`.

use super::lowering::Lowering;
use crate::diagnostic::Code;
use crate::formulas::Holes;
use crate::fx::Ty;
use crate::grammar::{Form, Key, key, words};
use crate::model::{INPUTS, Input, Operand};
use crate::yaml::{Entry, Node};

pub(super) const INPUT: Form = Form::Either(&[TYPE, Form::Keys(KEYS), Form::Nothing]);
const TYPE: Form = Form::Choice(|| words(TYPES));
const KEYS: &[Key] = &[
    key("type", TYPE, "Its type. Without it, any."),
    key("description", Form::Text, "Its doc comment."),
    key("default", Form::Any, "The value if the input is absent or null."),
    key("enum", Form::List(&Form::Any), "The values that will do."),
    key("required", Form::Flag, "With `false`, an absent input is blank."),
];

/// Each spelling of a type, with its variant of `InputKind`.
const TYPES: &[(&str, &str)] = &[
    ("string", "String"),
    ("integer", "Integer"),
    ("number", "Number"),
    ("boolean", "Boolean"),
    ("array", "Array"),
    ("object", "Object"),
    ("str", "String"),
    ("int", "Integer"),
    ("float", "Number"),
    ("bool", "Boolean"),
    ("list", "Array"),
    ("dict", "Object"),
];

/// Adds the operations that check a run's inputs and put each into a variable.
pub(super) fn lower(lowering: &mut Lowering<'_>, node: &Node) {
    let Some(entries) = lowering.reader.map(node, "city: string") else { return };
    lowering.variables.declares_inputs = true;
    lowering.run(
        "check_no_other_inputs",
        [Operand::List(entries.iter().map(|entry| Operand::text(&entry.key.value)).collect())],
    );
    entries.iter().for_each(|entry| input(lowering, entry));
}

fn input(lowering: &mut Lowering<'_>, Entry { key: name, node }: &Entry) {
    let fields = lowering.reader.fields(
        node.as_map().unwrap_or_default(),
        KEYS,
        format!("input `{name}`"),
        name.span,
    );
    let type_name = if node.as_map().is_some() {
        fields.get("type")
    } else {
        Some(node).filter(|node| !node.is_null())
    };
    let kind = lowering.reader.choice(type_name, "type", TYPES).unwrap_or("Any");
    let is_required = fields
        .get("required")
        .and_then(|node| {
            node.as_bool()
                .or_else(|| lowering.reader.expected("`true` or `false`", node, "required: false"))
        })
        .unwrap_or(true);
    let allowed =
        fields.get("enum").and_then(|node| lowering.some(node, "value", "[small, large]"));
    let given = fields.get("default").filter(|node| !node.is_null());
    if let (Some(node), Some(allowed)) = (given.filter(|node| !is_formula(node)), allowed)
        && !allowed.iter().any(|value| value.as_str() == node.as_str())
    {
        lowering.error(
            Code::InvalidValue,
            node,
            format!("the default of `{name}` is not in its `enum`"),
            "add it there, or choose another",
        );
    }
    let default = given.map_or(Operand::Blank, |node| value(lowering, node, kind));
    let allowed = allowed.map_or(Operand::Blank, |values| {
        Operand::List(values.iter().map(|node| value(lowering, node, kind)).collect())
    });
    lowering.run(
        "check_input",
        [
            Operand::text(&name.value),
            Operand::InputKind(kind),
            Operand::Bool(is_required),
            default,
            allowed,
        ],
    );

    let ty = match kind {
        "String" => Ty::Text,
        "Integer" | "Number" => Ty::Decimal,
        "Boolean" => Ty::Boolean,
        _ => Ty::Dynamic,
    };
    let place = lowering.variable(INPUTS, &name.value, &[], name);
    lowering.variables.all[place.variable].ty = ty.clone();
    lowering.assign(Some(place), Operand::result("input", [Operand::text(&name.value)], ty));
    let description = fields
        .get("description")
        .and_then(|node| lowering.reader.text(node))
        .map(|text| text.value);
    lowering.actions.inputs.push(Input {
        name: name.clone(),
        description,
        kind,
        is_required: is_required && given.is_none(),
    });
}

fn is_formula(node: &Node) -> bool {
    node.as_str().is_some_and(|text| text.starts_with('='))
}

/// A `default` or a member of `enum`, read as the input's type needs it: `no` and `1.10` may be text.
fn value(lowering: &mut Lowering<'_>, node: &Node, kind: &str) -> Operand {
    let text = node.as_str().unwrap_or_default();
    let fits = match kind {
        _ if is_formula(node) => true,
        "String" => return lowering.text(Some(node), Holes::None),
        "Boolean" if let Some(value) = node.as_bool() => return Operand::Bool(value),
        "Integer" | "Number"
            if text.parse::<i64>().is_ok()
                || kind == "Number" && text.parse().is_ok_and(f64::is_finite) =>
        {
            let number = lowering.reader.text(node);
            return number.map_or(Operand::Unknown, |number| {
                lowering.parsed.formula(lowering.reader.report, &number, None)
            });
        }
        "Boolean" | "Integer" | "Number" => false,
        "Array" => node.as_list().is_some(),
        "Object" => node.as_map().is_some(),
        _ => true,
    };
    if !fits {
        let message = format!(
            "expected a value of type `{}`, found {}",
            kind.to_lowercase(),
            node.describe()
        );
        lowering.error(Code::TypeMismatch, node, message, "change the value or the type");
    }
    lowering.data(Some(node))
}
