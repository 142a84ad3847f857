//! The actions that set variables.

use super::forms::{PLACE, TEMPLATE, VARIABLE};
use super::lowering::Lowering;
use super::read::Bare;
use crate::formulas::Holes;
use crate::fx::Ty;
use crate::grammar::{Form, Key, key, words};
use crate::model::{INPUTS, Op, Operand, Place};
use crate::yaml::{Fields, Node};

pub(super) const SET_KEYS: &[Key] = &[VARIABLE, PATH, VALUE.required()];
pub(super) const SET_MULTIPLE_KEYS: &[Key] = &[key(
    "assignments",
    Form::List(&Form::Keys(&[VARIABLE, PATH, VALUE])),
    "What to assign, in order.",
)
.required()];
pub(super) const SET_TEXT_KEYS: &[Key] = &[
    VARIABLE,
    PATH,
    key("value", TEMPLATE, "A text with formulas in braces."),
    key("text", Form::Text, "In place of `value`: a text whose braces stay, or a formula."),
];
pub(super) const RESET_KEYS: &[Key] = &[VARIABLE, PATH];
pub(super) const CLEAR_KEYS: &[Key] =
    &[key("variables", Form::Choice(|| words(SETS)), "Which to blank. By default, `Local`.")];
pub(super) const SHORT_KEYS: &[Key] =
    &[key("name", PLACE, "The variable to set, in `Local`.").required(), VALUE.required()];

pub(super) const PATH: Key = VARIABLE.spelt("path");
const VALUE: Key = key("value", Form::Any, "A value, or a formula that starts with `=`.");

/// Each set of variables, with its scope.
const SETS: &[(&str, Option<&str>)] = &[
    ("ConversationScopedVariables", Some("Local")),
    ("AllGlobalVariables", Some("Global")),
    // A run has nothing of these sorts that a file may clear.
    ("ConversationHistory", None),
    ("UserScopedVariables", None),
];

impl Lowering<'_> {
    /// The variable that an action sets.
    pub(super) fn target(&mut self, fields: &Fields<'_>) -> Option<Place> {
        let node = self.required(fields, &["variable", "path"], "the variable to set");
        self.place(node, Bare::Refused)
    }

    /// The variable that a short kind sets. Until then, it holds the declared input of its name.
    pub(super) fn short_target(&mut self, node: Option<&Node>) -> Option<Place> {
        let known = self.variables.all.len();
        let place = self.place(node, Bare::Local)?;
        let variable = &self.variables.all[place.variable];
        if place.variable >= known
            && variable.scope == "Local"
            && let Some(input) = self.variables.find(INPUTS, &variable.name.value)
        {
            let value = Operand::result(
                "input",
                [Operand::text(&variable.name.value)],
                self.variables.all[input].ty.clone(),
            );
            let whole = Place { variable: place.variable, fields: Vec::new() };
            self.actions.blocks[self.prelude].ops.push(Op::Assign(whole, value));
        }
        Some(place)
    }
}

pub(super) fn set_variable(lowering: &mut Lowering<'_>, fields: &Fields<'_>) {
    let place = lowering.target(fields);
    let value = lowering.reader.require(
        fields,
        "value",
        "give the value, or use `ResetVariable` to make the variable blank",
    );
    let value = value.map_or(Operand::Unknown, |value| lowering.data(Some(value)));
    lowering.assign(place, value);
}

pub(super) fn set_multiple(lowering: &mut Lowering<'_>, fields: &Fields<'_>) {
    let what = "a list of `variable` and `value`";
    for assignment in lowering.items(fields, "assignments", what, "assignment") {
        let (place, value) = (lowering.target(&assignment), lowering.data(assignment.get("value")));
        lowering.assign(place, value);
    }
}

pub(super) fn set_text(lowering: &mut Lowering<'_>, fields: &Fields<'_>) {
    let place = lowering.target(fields);
    let node = lowering.required(fields, &["value", "text"], "the text");
    let text = if fields.has("value") {
        lowering.template(node)
    } else {
        lowering.text(node, Holes::None)
    };
    let is_text = matches!(text, Operand::Text(_) | Operand::Template(_));
    lowering
        .assign(place, if is_text { text } else { Operand::result("as_text", [text], Ty::Text) });
}

pub(super) fn reset(lowering: &mut Lowering<'_>, fields: &Fields<'_>) {
    let place = lowering.target(fields);
    lowering.assign(place, Operand::Blank);
}

pub(super) fn clear_all(lowering: &mut Lowering<'_>, fields: &Fields<'_>) {
    if let Some(scope) = lowering
        .reader
        .choice(fields.get("variables"), "set of variables", SETS)
        .unwrap_or(Some("Local"))
    {
        lowering.op(Op::Clear(scope));
    }
}

pub(super) fn short_set(lowering: &mut Lowering<'_>, fields: &Fields<'_>) {
    let name = lowering.required(fields, &["name"], "the variable to set");
    let place = lowering.short_target(name);
    let value = lowering.required(fields, &["value"], "what to set it to");
    let value = value.map_or(Operand::Unknown, |node| {
        lowering.parsed.data(lowering.reader.report, node, Holes::Dollars)
    });
    lowering.assign(place, value);
}
